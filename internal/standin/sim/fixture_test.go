package sim_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/charmmeta"
	"github.com/lintel/lintel/internal/standin/sim"
)

const (
	provides = "provides: {db: sql}\n"
	requires = "requires: {db: sql}\n"
	peers    = "peers: {peers: ring}\n"
)

// world is a model whose charms do what a test puts in on, by "unit hook".
type world struct {
	*sim.Model
	t    *testing.T
	on   map[string]sim.CharmFunc
	seen int
}

func newWorld(t *testing.T, opts sim.Options) *world {
	t.Parallel()
	w := &world{Model: sim.New(opts), t: t, on: map[string]sim.CharmFunc{}}
	t.Cleanup(w.Close)
	return w
}

func (w *world) charm(name, metadata string) sim.Charm {
	meta, err := charmmeta.Load(fstest.MapFS{
		"metadata.yaml": {Data: fmt.Appendf(nil, "name: %s\nsummary: s\ndescription: d\n%s", name, metadata)},
		"config.yaml":   {Data: []byte("options: {port: {type: int, default: 80}, title: {}}")},
		"actions.yaml":  {Data: []byte("act: {params: {level: {type: integer, default: 3}}}")},
	})
	require.NoError(w.t, err)
	return sim.Charm{Meta: meta, Func: func(c *sim.Context) int {
		_, name, _ := strings.Cut(c.Getenv("JUJU_DISPATCH_PATH"), "/")
		if fn := w.on[c.Getenv("JUJU_UNIT_NAME")+" "+name]; fn != nil {
			return fn(c)
		}
		return 0
	}}
}

func (w *world) must(err error) {
	w.t.Helper()
	require.NoError(w.t, err)
}

func (w *world) deploy(name, metadata string, units int) {
	w.t.Helper()
	w.must(w.Deploy(w.t.Context(), w.charm(name, metadata), sim.DeployArgs{Units: units}))
}

// related settles app, with two units and peers (relation 0), related to the one unit of db (relation 1).
func (w *world) related() *world {
	w.t.Helper()
	w.deploy("app", requires+peers, 2)
	w.deploy("db", provides, 1)
	_, err := w.Integrate("app", "db")
	w.must(err)
	w.settle()
	return w
}

// settle returns what each unit has run since the last call.
func (w *world) settle() map[string][]string {
	w.t.Helper()
	w.must(w.WaitIdle(w.t.Context()))
	runs := map[string][]string{}
	for _, run := range w.History(w.seen) {
		runs[run.Unit] = append(runs[run.Unit], strings.TrimSpace(run.Name+" "+run.RemoteUnit))
		w.seen = run.Seq
	}
	return runs
}

func (w *world) unit(name string) sim.UnitStatus {
	for _, a := range w.Status().Applications {
		for _, u := range a.Units {
			if u.Name == name {
				return u
			}
		}
	}
	require.Fail(w.t, "no unit "+name)
	return sim.UnitStatus{}
}

func (w *world) workload(name string) string {
	s := w.unit(name).Workload
	return s.Current + ": " + s.Message
}

// tools calls tools in one committed run, and returns what the last gave.
func (w *world) tools(unit string, lines ...string) (out string) {
	w.t.Helper()
	result, err := w.ExecFunc(w.t.Context(), unit, func(c *sim.Context) int {
		for _, line := range lines {
			out = call(c, line)
		}
		return 0
	})
	w.must(err)
	w.seen = len(w.History(0))
	return out + string(result.Stderr)
}

// call runs a tool, and returns its output, or its exit code and error. What follows " < " is its input.
func call(c *sim.Context, line string) string {
	line, stdin, _ := strings.Cut(line, " < ")
	words := strings.Fields(line)
	code, stdout, stderr := c.Call(words[0], words[1:], []byte(stdin))
	if code != 0 {
		return fmt.Sprintf("%d %s", code, strings.TrimSuffix(string(stderr), "\n"))
	}
	return strings.TrimSuffix(string(stdout), "\n")
}

// exit is a charm that calls tools and exits with code.
func exit(code int, lines ...string) sim.CharmFunc {
	return func(c *sim.Context) int {
		for _, line := range lines {
			call(c, line)
		}
		return code
	}
}

// record is a charm that appends what tools give to out.
func record(out *[]string, lines ...string) sim.CharmFunc {
	return func(c *sim.Context) int {
		for _, line := range lines {
			*out = append(*out, call(c, line))
		}
		return 0
	}
}

type runs = map[string][]string
