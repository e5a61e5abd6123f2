package node

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/internal/standin/cluster/process"
)

var entryPointAddress = regexp.MustCompile(`^entrypoints\.[^.]+\.address$`)

func (w *podWorker) launchTraefik(spec corev1.Container, env map[string]string) (task, error) {
	args := slices.Concat(spec.Command, spec.Args)
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		args = args[1:] // The program's own name.
	}
	for i, arg := range args {
		if flag, value, ok := strings.Cut(expand(arg, env), "="); ok {
			args[i] = flag + "=" + w.localPath(spec, value)
		}
	}
	args, err := confineTraefik(args, w.ip)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(w.dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the Pod's folder: %w", err)
	}

	cmd := exec.Command(w.config.Traefik, args...)
	cmd.Dir = w.dir
	cmd.Env = []string{"HOME=" + w.dir, "HOSTNAME=" + hostname(w.pod)}
	for name, value := range env {
		cmd.Env = append(cmd.Env, name+"="+w.localPath(spec, value))
	}
	return process.Start(cmd, w.logPath())
}

// confineTraefik returns args under which Traefik listens on ip alone, and does not call its makers.
func confineTraefik(args []string, ip netip.Addr) ([]string, error) {
	flags := map[string]string{}
	confined := slices.Clone(args)
	hasEntryPoint := false
	for i, arg := range args {
		flag, value, _ := strings.Cut(arg, "=")
		name := strings.ToLower(strings.TrimLeft(flag, "-"))
		flags[name] = value
		if name == "configfile" || !strings.HasPrefix(flag, "--") {
			return nil, fmt.Errorf("cannot pass %q to Traefik in the sandbox: configure it with flags, each as --name=value", arg)
		}
		if entryPointAddress.MatchString(name) {
			_, port, err := net.SplitHostPort(value) // The port keeps any /udp.
			if err != nil {
				return nil, fmt.Errorf("cannot read %q: give the address as :PORT", arg)
			}
			confined[i] = flag + "=" + net.JoinHostPort(ip.String(), port)
			hasEntryPoint = true
		}
	}
	if !hasEntryPoint {
		return nil, errors.New("cannot run Traefik in the sandbox with no entry point: pass --entrypoints.NAME.address=:PORT")
	}
	for name := range flags {
		if parts := strings.Split(name, "."); parts[0] == "entrypoints" && len(parts) > 1 {
			if _, ok := flags["entrypoints."+parts[1]+".address"]; !ok {
				return nil, fmt.Errorf("cannot run Traefik's entry point %q with no address: pass --entrypoints.%[1]s.address=:PORT", parts[1])
			}
		}
	}
	if _, ok := flags["entrypoints.traefik.address"]; !ok && needsOwnEntryPoint(flags) {
		confined = append(confined, "--entrypoints.traefik.address="+netip.AddrPortFrom(ip, 8080).String())
	}
	for _, name := range []string{"global.checknewversion", "global.sendanonymoususage"} {
		confined = slices.DeleteFunc(confined, func(arg string) bool { return strings.HasPrefix(strings.ToLower(arg), "--"+name) })
		confined = append(confined, "--"+name+"=false")
	}
	return confined, nil
}

// needsOwnEntryPoint reports whether Traefik would add the entry point "traefik", on port 8080 of every address.
func needsOwnEntryPoint(flags map[string]string) bool {
	isOn := func(name string) bool {
		value, ok := flags[name]
		return ok && !strings.EqualFold(value, "false")
	}
	for _, feature := range []string{"ping", "metrics.prometheus"} {
		enabled := isOn(feature)
		for name := range flags {
			enabled = enabled || strings.HasPrefix(name, feature+".")
		}
		if entryPoint := flags[feature+".entrypoint"]; enabled && !isOn(feature+".manualrouting") && (entryPoint == "" || entryPoint == "traefik") {
			return true
		}
	}
	return isOn("api.insecure") || isOn("providers.rest.insecure")
}
