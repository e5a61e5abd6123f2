package jujucli

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/lintel/lintel/internal/standin/sim"
)

func TestAddParams(t *testing.T) {
	tests := map[string]struct {
		args      []string
		asStrings bool
		want      map[string]any
		wantErr   string
	}{
		"values are YAML 1.1": {
			args: []string{"a=y", "b=1", "c=[x]", `d="no"`, "e=2026-01-02"},
			want: map[string]any{"a": true, "b": 1, "c": []any{"x"}, "d": "no", "e": "2026-01-02"},
		},
		"or text on request": {args: []string{"a=y", "b=1"}, asStrings: true, want: map[string]any{"a": "y", "b": "1"}},
		"dots nest":          {args: []string{"a.b=x", "a.c=z"}, want: map[string]any{"a": map[string]any{"b": "x", "c": "z"}}},
		"no underscores":     {args: []string{"a_b=x"}, wantErr: `key "a_b" must start and end`},
		"no bare words":      {args: []string{"a"}, wantErr: "must be of the form"},
		"broken YAML":        {args: []string{"a=["}, wantErr: "give --string-args"},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got, err := addParams(nil, tt.args, tt.asStrings)
			if tt.wantErr != "" {
				require.ErrorContains(t, err, tt.wantErr)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, tt.want, got)
		})
	}
}

func TestActionFailAloneDoesNotFailTheCommand(t *testing.T) {
	t.Parallel()
	tasks := []sim.Task{{
		ID: "2", Unit: "edge/0", Status: "failed", Message: "no address",
		Results: map[string]any{"return-code": 0, "up": "false", "report": "one\ntwo\n", "stdout": "printed"},
	}}
	var out strings.Builder
	require.NoError(t, printTasks(&out, &format{name: "plain"}, tasks))
	assert.Equal(t, "Action id 2 failed: no address\nreport: |\n  one\n  two\nup: \"false\"\nprinted\n", out.String())
	require.NoError(t, failedTasks(tasks))

	tasks[0].Results["return-code"] = 1
	assert.EqualError(t, failedTasks(tasks), "the following task failed:\n - on edge/0 with return code 1")
}
