package strictyaml_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"gopkg.in/yaml.v3"

	"github.com/lintel/lintel/charm/strictyaml"
)

func nested(levels int) string { return strings.Repeat("[", levels) + strings.Repeat("]", levels) }

func laughs() string {
	text := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 20; i++ {
		text += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 8))
	}
	return text
}

var accepted = map[string]struct {
	text string
	want any
}{
	"nothing":              {"", nil},
	"blanks and a comment": {" \n# later\n\t\n", nil},
	"only a marker":        {"---\n", nil},
	"JSON null":            {"null", nil},
	"a Windows file":       {"\ufeff---\r\na: b\r\n\r\n", map[string]any{"a": "b"}},
	"a trailing marker":    {"a: b\n---\n", map[string]any{"a": "b"}},
	"a trailing tab":       {"a: b\n\t\n", map[string]any{"a": "b"}},
	"a tab inside a block": {"a: |\n  x\n  \ty\n", map[string]any{"a": "x\n\ty\n"}},
	"JSON with tabs":       {"\t{\n\t\"a\": [\n\t\t1, 1.5, true, null, \"2\"\n\t]\n}", map[string]any{"a": []any{1, 1.5, true, nil, "2"}}},
	"text from a web page": {"a: |\n  ```\u00a0\n", map[string]any{"a": "```\u00a0\n"}},
	"JSON escapes":         {`"\/\ud83d\ude00"`, "/\U0001F600"},
	"aliases":              {"- &x b\n- *x", []any{"b", "b"}},
	"a merge":              {"- &x {a: 1, b: 2}\n- {<<: *x, b: 3}", []any{map[string]any{"a": 1, "b": 2}, map[string]any{"a": 1, "b": 3}}},
}

var refused = map[string]struct{ text, want string }{
	"too large":          {strings.Repeat("a", 256<<10+1), "larger than the limit of 256 KiB"},
	"too deep":           {nested(33), "nested deeper than the limit of 32 levels"},
	"far too deep":       {nested(20000), "nested deeper than the limit of 32 levels"},
	"an alias to itself": {"&a [*a]", "nested deeper than the limit of 32 levels"},
	"many aliases":       {laughs(), "aliases expand past the limit of 1 MiB"},
	"a repeated long one": {
		"- &a " + strings.Repeat("x", 10000) + strings.Repeat("\n- *a", 200), "aliases expand past the limit of 1 MiB",
	},
	"a duplicate key":      {"a: 1\nb: 2\n'a': 3", `line 3: key "a" is given twice`},
	"a duplicate JSON key": {"{\"a\": 1,\n\"a\": 2}", `line 2: key "a" is given twice`},
	"two documents":        {"a: 1\n---\nb: 2", "line 2: a second document begins; give only one"},
	"a tab":                {"a:\n\tb: 1", "line 2: indented with a tab; use spaces"},
	"a tab after a value":  {"- a: 1\n\tb: 2", "line 2: indented with a tab; use spaces"},
	"a no-break space":     {"a: 1\nb:\u00a02\nc: 3", "line 2: has a no-break space; type a plain one"},
	"a Markdown fence":     {"\n```yaml\na: 1\n```", "line 2: ``` is Markdown; remove it"},
	"a template":           {"a: {{ b }}", "line 1: a key must be text; quote a value that starts with {"},
	"a merged scalar":      {"<<: 1", "line 1: only a map can be merged with <<"},
	"an open list":         {"[a", "not valid YAML: line 1: did not find expected ',' or ']'"},
}

func TestParseAccepts(t *testing.T) {
	t.Parallel()
	for name, tt := range accepted {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			node, err := strictyaml.Parse(tt.text)
			require.NoError(t, err)
			if tt.want == nil {
				assert.Nil(t, node)
				return
			}
			var got any
			require.NoError(t, node.Decode(&got))
			assert.Equal(t, tt.want, got)
		})
	}
}

func TestParseAcceptsUpToTheLimits(t *testing.T) {
	t.Parallel()
	for _, text := range []string{nested(32), strings.Repeat("a", 256<<10), "[" + strings.Repeat("1,", 128<<10-2) + "1]"} {
		_, err := strictyaml.Parse(text)
		assert.NoError(t, err)
	}
}

func TestParseRefuses(t *testing.T) {
	t.Parallel()
	for name, tt := range refused {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			_, err := strictyaml.Parse(tt.text)
			assert.EqualError(t, err, tt.want)
		})
	}
}

type Timing struct {
	Wait time.Duration `yaml:"wait"`
}

type item struct {
	Name   string            `yaml:"name"`
	Port   int32             `yaml:"port"`
	Open   bool              `yaml:"open,omitempty"`
	Count  *uint8            `yaml:"count"`
	Labels map[string]string `yaml:"labels"`
	IP     netip.Addr
	Timing `yaml:",inline"`
	Hidden string `yaml:"-"`
}

func TestUnmarshal(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		text string
		want []item
		err  string
	}{
		"nothing":           {text: "\n"},
		"quoted scalars":    {text: `[{"port": "80", "open": "True", "count": "3"}]`, want: []item{{Port: 80, Open: true, Count: new(uint8(3))}}},
		"leading zeros":     {text: "- port: 0443", want: []item{{Port: 443}}},
		"text as written":   {text: "- {name: 1.10, labels: {a: no, 1: 010, b: }}", want: []item{{Name: "1.10", Labels: map[string]string{"a": "no", "1": "010", "b": ""}}}},
		"null is unset":     {text: "- {port: , count: null}", want: []item{{}}},
		"types of own form": {text: "- {ip: 192.0.2.1, wait: 1m}", want: []item{{IP: netip.MustParseAddr("192.0.2.1"), Timing: Timing{time.Minute}}}},

		"a word for a number":    {text: "- port: 1\n- port: x", err: `item 2: port: "x" is not a whole number`},
		"a fraction":             {text: "- port: 1.5", err: `item 1: port: "1.5" is not a whole number`},
		"an overflow":            {text: "- port: 4294967376", err: `item 1: port: "4294967376" is out of range`},
		"a negative count":       {text: "- count: -1", err: `item 1: count: "-1" is out of range`},
		"a bad boolean":          {text: "- open: maybe", err: `item 1: open: "maybe" is not true or false`},
		"a bad duration":         {text: "- wait: 5", err: `item 1: wait: "5" is not a duration such as 30s`},
		"an unknown key":         {text: "- prot: 1", err: `item 1: unknown key "prot"; use name, port, open, count, labels, ip, wait`},
		"a key in another style": {text: "- Po_rt: 1", err: `item 1: unknown key "Po_rt"; write port`},
		"no space after a colon": {text: "- {port:1}", err: `item 1: unknown key "port:1"; put a space after the colon`},
		"a map for a list":       {text: "port: 1", err: "expected a list, not a map; write [{...}], or start each item with -"},
		"a list for text":        {text: "- labels: {a: [b]}", err: `item 1: labels: "a": expected text, not a list`},
		"an empty item":          {text: "- port: 1\n-", err: "item 2 is empty"},
		"long text":              {text: "- " + strings.Repeat("é", 99), err: `item 1: "` + strings.Repeat("é", 40) + `..." is not a map`},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var got []item
			err := strictyaml.Unmarshal(tt.text, &got)
			if tt.err != "" {
				assert.EqualError(t, err, tt.err)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, tt.want, got)
		})
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range accepted {
		f.Add(tt.text)
	}
	for _, tt := range refused {
		f.Add(tt.text[:min(len(tt.text), 1000)])
	}
	var check func(t *testing.T, n *yaml.Node, depth int)
	check = func(t *testing.T, n *yaml.Node, depth int) {
		require.LessOrEqual(t, depth, 32)
		require.NotEqual(t, yaml.AliasNode, n.Kind)
		for _, child := range n.Content {
			check(t, child, depth+1)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		if node, _ := strictyaml.Parse(text); node != nil {
			check(t, node, 0)
		}
	})
}

func FuzzUnmarshal(f *testing.F) {
	f.Add("- {name: a, port: '1', open: on, count: 2, labels: {a: b}, wait: 1s}")
	f.Add(`[{"port": [1]}]`)
	f.Fuzz(func(t *testing.T, text string) {
		if err := strictyaml.Unmarshal(text, new([]item)); err != nil {
			assert.NotContains(t, err.Error(), "\n")
		}
	})
}
