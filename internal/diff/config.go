package diff

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/colvet/colvet/internal/input/config"
	"github.com/colvet/colvet/internal/judge/rules"
	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/output/diffs"
	"github.com/colvet/colvet/internal/sys/repo"
	"github.com/colvet/colvet/internal/sys/spell"
)

// configChanges compares two configs whose paths are spelt alike.
func configChanges(old, now *config.Config) []diffs.ConfigChange {
	var all []diffs.ConfigChange
	add := func(setting, detail string, weakens bool) {
		all = append(all, diffs.ConfigChange{Setting: setting, Detail: detail, Weakens: weakens})
	}
	never, always := func(string) bool { return false }, func(string) bool { return true }
	for _, list := range []struct {
		setting                   string
		old, now                  []string
		weakensAdded, weakensGone func(string) bool
	}{
		{"inputs", old.Inputs, now.Inputs, never, func(path string) bool { return isLeftBehind(path, now.Inputs) }},
		{"excludes", old.Excludes, now.Excludes, always, never},
		{"fixtures", old.Fixtures, now.Fixtures, never, func(path string) bool { return isLeftBehind(path, now.Fixtures) }},
		{"goTypes", old.GoTypes, now.GoTypes, never, never},
		{"exceptions", old.Exceptions, now.Exceptions, never, never},
		{"helm.values", old.HelmValues, now.HelmValues, never, never},
		{"helm.set", old.HelmSet, now.HelmSet, never, never},
	} {
		for _, added := range spell.Words(list.now).Less(list.old) {
			add(list.setting, "added "+added, list.weakensAdded(added))
		}
		for _, gone := range spell.Words(list.old).Less(list.now) {
			add(list.setting, "removed "+gone, list.weakensGone(gone))
		}
	}
	for _, rule := range rules.All {
		if was, is := rule.LevelUnder(old.Settings), rule.LevelUnder(now.Settings); was != is {
			add("rules."+rule.ID, fmt.Sprintf("%s to %s", was, is), was == model.Error || is == model.Off)
		}
	}
	if was, is := cmp.Or(old.FailOn, model.Error), cmp.Or(now.FailOn, model.Error); was != is {
		add("failOn", fmt.Sprintf("%s to %s", was, is), is == model.Error)
	}
	if was, is := cmp.Or(old.Width, config.DefaultWidth), cmp.Or(now.Width, config.DefaultWidth); was != is {
		add("width", fmt.Sprintf("%d to %d", was, is), is > was)
	}
	if old.Snapshots != now.Snapshots {
		add("snapshots", cmp.Or(old.Snapshots, "none")+" to "+cmp.Or(now.Snapshots, "none"), now.Snapshots == "")
	}
	if !reflect.DeepEqual(old.Styles, now.Styles) {
		add("houseStyle", "changed", demands(now.Styles) < demands(old.Styles))
	}
	return all
}

// isLeftBehind holds for a path that is still there, and under none of those that are now listed.
func isLeftBehind(path string, listed []string) bool {
	return repo.Exists(path) && !slices.ContainsFunc(listed, func(dir string) bool { return repo.Holds(dir, path) })
}

func demands(styles []config.Style) (n int) {
	for _, style := range styles {
		n += len(style.Required) + len(style.Order)
	}
	return n
}
