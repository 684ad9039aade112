package build

import (
	"regexp"
	"strings"
)

var (
	variable   = regexp.MustCompile(`\$[({]?(\w+)[)}]?`)
	assignment = regexp.MustCompile(`(?m)^(?:export +|readonly +)?(\w+) *([:?+]?)= *(.*?)\s*$`)
)

// variables holds those that a Makefile or a script sets to plain text. One that only running it would tell is left out.
type variables map[string]string

func variablesIn(recipe string) variables {
	all := variables{}
	for _, m := range assignment.FindAllStringSubmatch(recipe, -1) {
		name, operator, value := m[1], m[2], m[3]
		if len(value) > 1 && strings.Count(value, `"`) == 2 && value[0] == '"' {
			value = strings.Trim(value, `"`)
		}
		if operator == "+" {
			value = all[name] + " " + value
		}
		all[name] = value
	}
	for name, value := range all {
		if strings.ContainsAny(variable.ReplaceAllString(value, ""), "()`{}") || value == "" {
			delete(all, name)
		}
	}
	return all
}

// expand puts in the values of the known variables. Its limits stop one that is made of itself, as in A = $(A) $(A).
func (v variables) expand(command string) string {
	const (
		deepest = 4
		longest = 4096
	)
	for range deepest {
		command = variable.ReplaceAllStringFunc(command, func(use string) string {
			value, isKnown := v[variable.FindStringSubmatch(use)[1]]
			if isKnown && len(command) < longest && len(value) < longest {
				return value
			}
			return use
		})
	}
	return command
}
