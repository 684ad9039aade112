package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// revision is a commit of the repository OWNER/NAME.
type revision struct{ repo, commit string }

type lists struct {
	projects []project
	// labels say whether a claim is right.
	labels  map[claim]bool
	faults  []fault
	servers []server
}

// readLists reads all four at once, so that a slip in the last does not end a long run.
func readLists(dir string) (lists, error) {
	l := lists{labels: map[claim]bool{}}
	err := errors.Join(
		readRows(filepath.Join(dir, "repos.tsv"), "repo commit resources", l.addProject),
		readRows(filepath.Join(dir, "claims.tsv"), "repo resource version column claim right reason", l.addLabel),
		readRows(filepath.Join(dir, "faults.tsv"), "repo commit mended resource column reason", l.addFault),
		readRows(filepath.Join(dir, "served.tsv"), "repo commit resource table", l.addServed))
	return l, err
}

// row holds the cells of a line by their headers.
type row map[string]string

func (r row) revision() revision { return revision{r["repo"], r["commit"]} }

// optional reads a cell in which a dash stands for none.
func (r row) optional(header string) string {
	if r[header] == "-" {
		return ""
	}
	return r[header]
}

// readRows cuts at tabs alone: encoding/csv would give a meaning to the quotes in a reason.
func readRows(path, header string, add func(row) error) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	headers := strings.Fields(header)
	lines := strings.Split(strings.TrimRight(string(text), "\r\n"), "\n")
	if !slices.Equal(strings.Fields(lines[0]), headers) {
		return fmt.Errorf("%s:1: the headers must be: %s", path, header)
	}
	for i, line := range lines[1:] {
		cells := strings.Split(line, "\t")
		if len(cells) != len(headers) {
			return fmt.Errorf("%s:%d: %d cells under %d headers", path, i+2, len(cells), len(headers))
		}
		r := row{}
		for j, cell := range cells {
			r[headers[j]] = strings.TrimSpace(cell)
		}
		if err := add(r); err != nil {
			return fmt.Errorf("%s:%d: %w", path, i+2, err)
		}
	}
	return nil
}

func (l *lists) addProject(r row) error {
	l.projects = append(l.projects, project{r.revision(), strings.Split(r["resources"], ",")})
	return nil
}

func (l *lists) addLabel(r row) error {
	if r["right"] != "yes" && r["right"] != "no" {
		return fmt.Errorf("right is %q, not yes or no", r["right"])
	}
	c := claim{r["repo"], columnID{r["resource"], r.optional("version"), r.optional("column")}, r["claim"]}
	isRight := r["right"] == "yes"
	if earlier, isLabelled := l.labels[c]; isLabelled && earlier != isRight {
		return errors.New("an earlier line gives this claim the other label")
	}
	l.labels[c] = isRight
	return nil
}

func (l *lists) addFault(r row) error {
	l.faults = append(l.faults, fault{r.revision(), r["mended"], r["resource"], r.optional("column")})
	return nil
}

func (l *lists) addServed(r row) error {
	if r["table"] != "default" && r["table"] != "own" {
		return fmt.Errorf("table is %q, not default or own", r["table"])
	}
	i := slices.IndexFunc(l.servers, func(s server) bool { return s.revision == r.revision() })
	if i < 0 {
		i = len(l.servers)
		l.servers = append(l.servers, server{r.revision(), map[string]bool{}})
	}
	l.servers[i].hasDefaultTable[r["resource"]] = r["table"] == "default"
	return nil
}
