// Package docs holds the tests that keep the manual true.
package docs

import (
	"cmp"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"
)

var update = flag.Bool("update", false, "rewrite reference.md from the charm's YAML files")

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

// entry has the keys of an option, action, parameter, endpoint or resource.
type entry struct {
	Type, Description, Interface, Default string
	Limit                                 int
	Params                                yaml.Node
}

// each visits a YAML map in the order of the file.
func each(t *testing.T, node yaml.Node, visit func(name string, e entry)) {
	for i := 0; i < len(node.Content); i += 2 {
		var e entry
		require.NoError(t, node.Content[i+1].Decode(&e))
		e.Description = strings.TrimSpace(e.Description)
		visit(node.Content[i].Value, e)
	}
}

func TestReferenceMatchesTheCharm(t *testing.T) {
	var charm struct{ Options, Provides, Requires, Peers, Resources yaml.Node }
	var actions yaml.Node
	require.NoError(t, yaml.Unmarshal([]byte(read(t, "../config.yaml")+read(t, "../metadata.yaml")), &charm))
	require.NoError(t, yaml.Unmarshal([]byte(read(t, "../actions.yaml")), &actions))

	var page strings.Builder
	row := func(name string, cells ...string) {
		fmt.Fprintf(&page, "| `%s` | %s |\n", name, strings.Join(cells, " | "))
	}
	page.WriteString("# Options, actions and endpoints\n\nThis page lists the gateway's options, actions, endpoints and resources. " +
		"It is generated from the charm's YAML files.\n[Routes](routes.md) describes the keys of the larger options and what each endpoint gives, " +
		"and the [glossary](glossary.md) defines the terms.\n\n## Options\n\nWhere an option has a fixed set of values, letter case does not matter. " +
		"Lists and maps are YAML or JSON, and unknown keys are refused.\n\n| Option | Type | Default | Meaning |\n|---|---|---|---|\n")
	each(t, charm.Options, func(name string, e entry) { row(name, e.Type, e.Default, e.Description) })
	page.WriteString("\n## Actions\n\nRun them on `APP/leader`.\n\n| Action | Meaning |\n|---|---|\n")
	each(t, *actions.Content[0], func(action string, e entry) {
		row(action, e.Description)
		each(t, e.Params, func(name string, p entry) { row(action+" "+name+"="+strings.ToUpper(p.Type), p.Description) })
	})
	page.WriteString("\n## Endpoints\n\n| Endpoint | Role | Interface | Limit |\n|---|---|---|---|\n")
	for i, endpoints := range []yaml.Node{charm.Provides, charm.Requires, charm.Peers} {
		each(t, endpoints, func(name string, e entry) {
			row(name, []string{"provides", "requires", "peer"}[i], "`"+e.Interface+"`", strings.TrimPrefix(strconv.Itoa(e.Limit), "0"))
		})
	}
	page.WriteString("\n## Resources\n\n| Resource | Type | Meaning |\n|---|---|---|\n")
	each(t, charm.Resources, func(name string, e entry) { row(name, e.Type, e.Description) })

	if *update {
		require.NoError(t, os.WriteFile("reference.md", []byte(page.String()), 0o644))
	}
	assert.Equal(t, page.String(), read(t, "reference.md"), "run go test ./docs -update")
}

func TestEveryStatusIsExplained(t *testing.T) {
	page, checked := read(t, "statuses.md"), 0
	verb := regexp.MustCompile(`%[.\d]*[a-z]`)
	check := func(node ast.Node) bool {
		literal, ok := node.(*ast.BasicLit)
		if ok && literal.Kind == token.STRING {
			text, err := strconv.Unquote(literal.Value)
			require.NoError(t, err)
			checked++
			longest := slices.MaxFunc(verb.Split(text, -1), func(a, b string) int { return len(a) - len(b) })
			assert.True(t, strings.Contains(page, longest), "statuses.md lacks %q", text)
		}
		return true
	}
	for _, root := range []string{"../gateway", "../charm/kube"} {
		require.NoError(t, filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			if err != nil {
				return err
			}
			ast.Inspect(file, func(node ast.Node) bool {
				if call, ok := node.(*ast.CallExpr); ok && makesStatus.MatchString(types.ExprString(call.Fun)) {
					ast.Inspect(call.Args[0], check)
				}
				return true
			})
			return nil
		}))
	}
	assert.Greater(t, checked, 40)
}

var makesStatus = regexp.MustCompile(`^status\.(Active|Waiting|Maintenance|Blocked)$`)

func TestLinksLeadSomewhere(t *testing.T) {
	pages, err := filepath.Glob("*.md")
	require.NoError(t, err)
	link, readme := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), read(t, "../README.md")
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	for _, page := range append(pages, "../README.md") {
		if slices.Contains(pages, page) {
			assert.True(t, strings.Contains(readme, "(docs/"+page+")"), "the README does not list %s", page)
		}
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(read(t, page), ""), -1) {
			target := filepath.Join(filepath.Dir(page), cmp.Or(match[1], filepath.Base(page)))
			if _, err := os.Stat(target); assert.NoError(t, err, "in %s", page) && match[2] != "" {
				heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(match[2], "-", "[- ]") + `$`)
				assert.True(t, heading.MatchString(read(t, target)), "%s links to %s#%s", page, target, match[2])
			}
		}
	}
}
