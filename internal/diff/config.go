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
	for _, list := range []struct {
		setting  string
		old, now []string
		// Adding to a list that leavesOut files weakens the check. Taking a path from one that isChecked may.
		leavesOut, isChecked bool
	}{
		{setting: "inputs", old: old.Inputs, now: now.Inputs, isChecked: true},
		{setting: "excludes", old: old.Excludes, now: now.Excludes, leavesOut: true},
		{setting: "fixtures", old: old.Fixtures, now: now.Fixtures, isChecked: true},
		{setting: "goTypes", old: old.GoTypes, now: now.GoTypes},
		{setting: "exceptions", old: old.Exceptions, now: now.Exceptions},
		{setting: "helm.values", old: old.HelmValues, now: now.HelmValues},
		{setting: "helm.set", old: old.HelmSet, now: now.HelmSet},
	} {
		for _, added := range spell.Words(list.now).Less(list.old) {
			add(list.setting, "added "+added, list.leavesOut)
		}
		for _, gone := range spell.Words(list.old).Less(list.now) {
			add(list.setting, "removed "+gone, list.isChecked && isLeftBehind(gone, list.now))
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
	if was, is := old.WidthOrDefault(), now.WidthOrDefault(); was != is {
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
