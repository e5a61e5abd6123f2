package spec

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

var update = flag.Bool("update", false, "rewrite the outputs in the golden files")

// TestGolden builds each file's input.yaml, from its last.yaml if it has one, and compares with its output.
func TestGolden(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			require.NoError(t, err)
			in, last := Inputs{Scope: shop}, LastGood{}
			output := &archive.Files[len(archive.Files)-1]
			require.Equal(t, "output", output.Name)
			require.NoError(t, yaml.UnmarshalStrict(archive.Files[0].Data, &in))
			if len(archive.Files) == 3 {
				require.NoError(t, yaml.UnmarshalStrict(archive.Files[1].Data, &last))
			}
			got := show(Build(in, last))
			if *update {
				output.Data = []byte(got)
				require.NoError(t, os.WriteFile(path, txtar.Format(archive), 0o644))
			}
			assert.Equal(t, string(output.Data), got, "if the change is meant, run this test with -update")
		})
	}
}

func show(c Config, next LastGood, problems Problems) string {
	var text strings.Builder
	fmt.Fprintf(&text, "backend %s, Service %s of type %s\n", c.Can.Name, c.Name, c.ServiceType)
	fmt.Fprintf(&text, "asked for: %s, from %v\n", describe(c.Policy.HTTP), c.Policy.SourceRanges)
	for _, l := range c.Listeners {
		fmt.Fprintf(&text, "listener %s %d/%s: %s\n", l.Name, l.Port, l.Protocol, describe(l.Access))
	}
	for _, r := range c.Routes {
		fmt.Fprintf(&text, "route %s for %s: %s\n", r, r.Source, describe(r.Access))
	}
	for _, cause := range problems.Closed {
		fmt.Fprintln(&text, "closed:", cause.Message)
	}
	for _, problem := range slices.Concat(problems.Options.Problems, problems.Routes.Problems) {
		fmt.Fprintln(&text, "problem:", problem)
	}
	next.Options = nil // they are many, and have tests of their own
	kept, _ := json.Marshal(next)
	return text.String() + "last good: " + string(kept) + "\n"
}
