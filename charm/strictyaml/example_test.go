package strictyaml_test

import (
	"fmt"

	"github.com/lintel/lintel/charm/strictyaml"
)

// An option that holds a list takes YAML or JSON, and a mistake in it is located.
func ExampleUnmarshal() {
	type listener struct {
		Name string `yaml:"name"`
		Port int    `yaml:"port"`
	}
	for _, option := range []string{
		"- name: dns\n  port: 53",
		`[{"name": "dns", "port": "53"}]`,
		"[{name: dns, port: 53}, {name: ssh, port: x}]",
		"[{name: dns, prot: 53}]",
	} {
		var listeners []listener
		if err := strictyaml.Unmarshal(option, &listeners); err != nil {
			fmt.Println("invalid listeners:", err)
			continue
		}
		fmt.Println(listeners)
	}
	// Output:
	// [{dns 53}]
	// [{dns 53}]
	// invalid listeners: item 2: port: "x" is not a whole number
	// invalid listeners: item 1: unknown key "prot"; use name, port
}
