package jujucli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"gopkg.in/yaml.v3"
)

const maxValueFile = 5 << 20

// keyValues parses key=value arguments. Like Juju, it trims both parts.
func keyValues(args []string) (map[string]string, error) {
	values := map[string]string{}
	for _, arg := range args {
		key, value, ok := strings.Cut(arg, "=")
		if key = strings.TrimSpace(key); !ok || key == "" {
			return nil, fmt.Errorf(`expected "key=value", got %q`, arg)
		}
		if _, repeated := values[key]; repeated {
			return nil, fmt.Errorf("key %q specified more than once", key)
		}
		values[key] = strings.TrimSpace(value)
	}
	return values, nil
}

// Values parses key=value arguments, where key=@path stands for that file's content.
func (s Session) Values(args []string) (map[string]string, error) {
	values, err := keyValues(args)
	if err != nil {
		return nil, err
	}
	for key, value := range values {
		if path, ok := strings.CutPrefix(value, "@"); ok {
			data, err := s.readFile(path)
			if err != nil {
				return nil, err
			}
			values[key] = string(data)
		}
	}
	return values, nil
}

func (s Session) readFile(path string) ([]byte, error) {
	// The command runs in the sandbox's process, where these name other files.
	if path == "-" || strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") {
		return nil, fmt.Errorf("cannot read %q: the sandbox reads no pipes; save the content to a file", path)
	}
	f, err := os.Open(s.path(path))
	if err != nil {
		return nil, fmt.Errorf("cannot read file %q: %w", path, err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxValueFile+1))
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot read file %q: %w", path, err)
	case len(data) > maxValueFile:
		return nil, fmt.Errorf("cannot read file %q: it is larger than 5 MiB", path)
	}
	return data, nil
}

func (s Session) readYAML(path string, into any) error {
	data, err := s.readFile(path)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(data, into); err != nil {
		return fmt.Errorf("cannot parse %q: %w", path, err)
	}
	return nil
}
