package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"golang.org/x/mod/modfile"
)

// Checkout returns the source folder that this program was built from. It is
// empty if the build did not record that, or the source is no longer there.
func Checkout() string {
	_, file, _, _ := runtime.Caller(0)
	root := filepath.Join(filepath.Dir(file), "..", "..", "..")
	text, err := os.ReadFile(filepath.Join(root, "go.mod"))
	if err != nil || !filepath.IsAbs(root) || modfile.ModulePath(text) != Framework {
		return ""
	}
	return root
}

// NextSteps gives the commands that test and pack a new charm. Checkout may be empty.
func NextSteps(name, checkout string) string {
	where := "Lintel is not published as a module yet, so point go.mod at your clone of it"
	if checkout == "" {
		checkout = "/path/to/lintel"
		where += ",\nwhose path goes in place of " + checkout
	}
	return fmt.Sprintf(`%s:

  cd %s
  go mod edit -replace %s
  go mod tidy
  go test ./...
  lintel pack
`, where, name, shellWord(Framework+"="+checkout))
}

var plainWord = regexp.MustCompile(`^[\w./=@+-]+$`)

func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
