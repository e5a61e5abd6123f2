package charmmeta

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// Base is an operating system that a charm runs on.
type Base struct {
	Name          string
	Channel       string
	Architectures []string
}

var (
	systems       = []string{"ubuntu", "centos", "windows", "osx", "opensuse", "genericlinux"}
	architectures = []string{"amd64", "arm64", "ppc64el", "s390x", "riscv64"}
	archAliases   = map[string]string{"x86_64": "amd64", "aarch64": "arm64", "ppc64le": "ppc64el", "ppc64": "ppc64el"}
)

// JujuArch returns Juju's name for an architecture that Go or uname calls otherwise.
func JujuArch(name string) string { return cmp.Or(archAliases[name], name) }

func parseManifest(data []byte) ([]Base, error) {
	var doc struct {
		Bases []struct {
			Name          string
			Channel       any
			Architectures []string
		}
	}
	if err := yaml.Unmarshal(data, &doc); err != nil {
		return nil, err
	}
	var bases []Base
	for i, raw := range doc.Bases {
		channel, isString := raw.Channel.(string)
		switch {
		case raw.Name == "":
			return nil, errors.New("base without name not valid")
		case !slices.Contains(systems, strings.ToLower(raw.Name)):
			return nil, fmt.Errorf("os %q not valid", raw.Name)
		case raw.Channel == nil || raw.Channel == "":
			return nil, errors.New("base without channel not valid")
		case !isString:
			return nil, fmt.Errorf("bases[%d].channel: expected string, got %s; put it in quotes", i, describe(raw.Channel))
		}
		base := Base{Name: strings.ToLower(raw.Name), Channel: channel}
		for _, arch := range raw.Architectures {
			arch = JujuArch(arch)
			if !slices.Contains(architectures, arch) {
				return nil, fmt.Errorf("architecture %q not valid", arch)
			}
			base.Architectures = append(base.Architectures, arch)
		}
		bases = append(bases, base)
	}
	return bases, nil
}

// describe shows a decoded YAML value with its type.
func describe(v any) string {
	if v == nil {
		return "nothing"
	}
	return fmt.Sprintf("%T(%#v)", v, v)
}
