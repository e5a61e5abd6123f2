package tests

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// cliResult is how one run of lintel ended.
type cliResult struct {
	stdout, stderr string
	code           int
}

// runCLI runs lintel in an empty folder, with no sandbox.
func runCLI(t *testing.T, args ...string) cliResult {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), lintelPath(), args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &stdout, &stderr
	cmd.Env = append(cmd.Environ(), "LINTEL_SANDBOX="+cmd.Dir)
	require.NoError(t, cmd.Start())
	_ = cmd.Wait() // The exit code tells.
	return cliResult{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func TestCLIHelpHasExamples(t *testing.T) {
	t.Parallel()
	var visited []string
	var visit func(path string)
	visit = func(path string) {
		visited = append(visited, path)
		help := runCLI(t, strings.Fields(path+" --help")...)
		require.Equal(t, cliResult{stdout: help.stdout}, help, path)
		assert.Contains(t, help.stdout, "\nExamples:\n  ", "lintel %s", path)
		if !strings.Contains(help.stdout, "[command] --help") {
			return
		}
		for line := range strings.Lines(runCLI(t, append(strings.Fields("__complete "+path), "")...).stdout) {
			if name, _, described := strings.Cut(line, "\t"); described {
				visit(strings.TrimSpace(path + " " + name))
			}
		}
	}
	visit("")
	assert.Subset(t, visited, []string{"init", "pack", "diagnose", "sandbox up", "juju deploy", "completion zsh", "help"})
}

func TestCLIVersion(t *testing.T) {
	t.Parallel()
	// This build has no commit stamped on it; that of TestNewCharmFromAClone has.
	assert.Equal(t, cliResult{stdout: "lintel devel\n"}, runCLI(t, "--version"))
}

func TestCLIErrorsAreOneLineOnStderr(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		want string
		code int
	}{
		"init":            {"usage: lintel init NAME", 1},
		"init Hello":      {`cannot name a charm "Hello"`, 1},
		"init a --bogus":  {"see lintel init --help", 2},
		"pack":            {"it has no metadata.yaml", 1},
		"pack --arch vax": {`cannot pack for "vax"`, 1},
		"bogus":           {`unknown command "bogus"`, 1},
		"sandbox bogus":   {"see lintel sandbox --help", 1},
		"completion tcsh": {"see lintel completion --help", 1},
		"help bogus":      {`there is no command "bogus"`, 1},
		"juju status":     {"lintel sandbox up", 1},
	}
	for command, tt := range tests {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			got := runCLI(t, strings.Fields(command)...)
			assert.Equal(t, cliResult{stderr: got.stderr, code: tt.code}, got)
			assert.Regexp(t, "^ERROR [^\n]+\n$", got.stderr)
			assert.Contains(t, got.stderr, tt.want)
		})
	}
}

func TestCLICompletesInBash(t *testing.T) {
	t.Parallel()
	// The function stands for the bash-completion package, which splits the line.
	const script = `
_get_comp_words_by_ref() { words=("${COMP_WORDS[@]}") cword=$COMP_CWORD cur=${words[cword]} prev=${words[cword-1]}; }
eval "$(lintel completion bash)"
COMP_WORDS=(lintel "$@") COMP_CWORD=$# COMP_TYPE=42
handler=$(complete -p lintel) && handler=${handler#*-F }
${handler% *}
echo "${COMPREPLY[*]}"`
	for line, want := range map[string]string{
		"in":                          "init",
		"sandbox do":                  "down",
		"init x --mo":                 "--module",
		"pack --arch a":               "amd64 arm64",
		"diagnose -o j":               "json",
		"sandbox up --juju-version 4": "4.0.0",
		"sandbox apiserver st":        "stop start",
		"juju status --format y":      "yaml",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			bash := exec.CommandContext(t.Context(), "bash", append([]string{"-c", `PATH=$0:$PATH` + script, filepath.Dir(lintelPath())}, strings.Fields(line)...)...)
			got, err := output(bash)
			require.NoError(t, err)
			assert.Equal(t, want+"\n", got)
		})
	}
}

func TestCLIPrintsCompletionScripts(t *testing.T) {
	t.Parallel()
	for shell, want := range map[string]string{"zsh": "compdef _lintel lintel", "fish": "complete -c lintel"} {
		got := runCLI(t, "completion", shell)
		assert.Equal(t, cliResult{stdout: got.stdout}, got)
		assert.Contains(t, got.stdout, want)
	}
}
