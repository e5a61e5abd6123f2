package programs

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// tool is a Go program whose version is pinned by a module under tools/.
type tool struct {
	dir   string   // the folder under tools/
	pkg   string   // the main package, which may be a folder in dir
	flags []string // for go build, such as -tags and -ldflags
}

var tools = map[string]tool{
	MetalLB:     {dir: "metallb", pkg: "go.universe.tf/metallb/controller", flags: []string{"-ldflags=-s -w"}},
	Pebble:      {dir: "pebble", pkg: "github.com/canonical/pebble/cmd/pebble", flags: []string{"-ldflags=-s -w"}},
	OAuth2Proxy: {dir: "oauth2-proxy", pkg: "github.com/oauth2-proxy/oauth2-proxy/v7", flags: []string{"-ldflags=-s -w"}},
	Istioctl:    {dir: "istioctl", pkg: "istio.io/istio/istioctl/cmd/istioctl", flags: istioFlags},
	Istiod:      {dir: "istioctl", pkg: "istio.io/istio/pilot/cmd/pilot-discovery", flags: istioFlags},
	XDSDump:     {dir: "istioctl", pkg: "./xdsdump", flags: istioFlags},
}

// istioFlags are the same for all of Istio's programs, so that they share most of their build.
// The pinned commit's VERSION file says 1.31. Without that flag, they report "unknown".
var istioFlags = []string{"-tags=vtprotobuf,disable_pgv", "-ldflags=-s -w -X istio.io/istio/pkg/version.buildVersion=1.31.0"}

// IstioCRDs returns the path of a read-only file with Istio's
// CustomResourceDefinitions. It downloads one module if need be, and builds nothing.
func IstioCRDs(ctx context.Context) (string, error) {
	dir, err := tool{dir: "istio-crds"}.moduleDir(ctx, "istio.io/api")
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "kubernetes", "customresourcedefinitions.gen.yaml"), nil
}

// GatewayAPIReleases holds those whose CRDs are pinned under tools/, newest first.
var GatewayAPIReleases = []string{"1.6", "1.4"}

// GatewayAPICRDs returns the read-only folder with the standard CustomResourceDefinitions of a
// release of Gateway API. It downloads one module if need be, and builds nothing.
func GatewayAPICRDs(ctx context.Context, release string) (string, error) {
	dir, err := tool{dir: "gateway-api-" + release}.moduleDir(ctx, "sigs.k8s.io/gateway-api")
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "config", "crd", "standard"), nil
}

// ModuleDir returns the read-only folder of a module that the named program is
// built from, downloading it if need be.
func ModuleDir(ctx context.Context, name, module string) (string, error) {
	t, ok := tools[name]
	if !ok {
		return "", fmt.Errorf("cannot find module %s: %s is not built from tools/", module, name)
	}
	return t.moduleDir(ctx, module)
}

func (t tool) moduleDir(ctx context.Context, module string) (string, error) {
	dir, err := t.moduleRoot()
	if err != nil {
		return "", err
	}
	if _, err := runGo(ctx, dir, "mod", "download", module); err != nil {
		return "", err
	}
	return runGo(ctx, dir, "list", "-m", "-f", "{{.Dir}}", module)
}

func (t tool) find(ctx context.Context, name string, progress io.Writer) (string, error) {
	dir, err := t.moduleRoot()
	if err != nil {
		return "", err
	}
	path, err := t.cachePath(dir, name)
	if err != nil {
		return "", err
	}
	if _, ok := onPath(path); ok {
		return path, nil
	}
	held, err := lock(ctx, path, progress)
	if err != nil {
		return "", err
	}
	defer held.Close()
	if _, ok := onPath(path); ok {
		return path, nil
	}

	fmt.Fprintf(progress, "Building %s; this takes a few minutes, once\n", name)
	partial := path + ".partial"
	args := append([]string{"build", "-buildvcs=false", "-o", partial}, t.flags...)
	if _, err := runGo(ctx, dir, append(args, t.pkg)...); err != nil {
		return "", err
	}
	if err := os.Rename(partial, path); err != nil {
		return "", fmt.Errorf("cannot keep %s: %w", name, err)
	}
	return path, nil
}

// cachePath names the binary after everything that decides its content.
func (t tool) cachePath(dir, name string) (string, error) {
	hash := sha256.New()
	fmt.Fprintln(hash, t.pkg, t.flags, runtime.GOARCH)
	sources, _ := filepath.Glob(filepath.Join(dir, t.pkg, "*.go")) // none for another module's package
	for _, file := range append(sources, filepath.Join(dir, "go.mod"), filepath.Join(dir, "go.sum")) {
		content, err := os.ReadFile(file)
		if err != nil {
			return "", fmt.Errorf("cannot build %s: %w", name, err)
		}
		hash.Write(content)
	}
	cache, err := cacheDir()
	if err != nil {
		return "", err
	}
	return filepath.Join(cache, "tools", fmt.Sprintf("%s-%x", t.dir, hash.Sum(nil)[:8]), name), nil
}

// moduleRoot finds the tool's module: in the checkout that LINTEL_SOURCE names,
// or else above the working directory, or else where this file was compiled.
func (t tool) moduleRoot() (string, error) {
	starts := []string{os.Getenv("LINTEL_SOURCE")}
	if starts[0] == "" {
		workDir, _ := os.Getwd()
		_, thisFile, _, _ := runtime.Caller(0)
		starts = []string{workDir, filepath.Dir(thisFile)}
	}
	for _, start := range starts {
		for dir := start; ; dir = filepath.Dir(dir) {
			root := filepath.Join(dir, "tools", t.dir)
			if _, err := os.Stat(filepath.Join(root, "go.mod")); err == nil {
				return filepath.Abs(root)
			}
			if dir == filepath.Dir(dir) {
				break
			}
		}
	}
	return "", fmt.Errorf("cannot find tools/%s: run this inside a checkout of Lintel, or set LINTEL_SOURCE to one", t.dir)
}

func runGo(ctx context.Context, dir string, args ...string) (string, error) {
	if _, ok := onPath("go"); !ok {
		return "", fmt.Errorf("cannot use %s: install Go and put it on PATH", dir)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0", "GOWORK=off", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("cannot run go %s in %s: %w\n%s", args[0], dir, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return strings.TrimSpace(string(out)), nil
}
