package traefik

import (
	"bufio"
	"crypto/tls"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"github.com/lintel/lintel/charm/interfaces/ingress"
	"github.com/lintel/lintel/gateway/internal/backend"
	"github.com/lintel/lintel/gateway/internal/backend/backendtest"
	"github.com/lintel/lintel/gateway/internal/spec"
)

// short returns a word of so few letters that many start alike, or are the same.
func (m maker) short(most int) string {
	var word strings.Builder
	for range 1 + m.IntN(most) {
		word.WriteString(pick(m, "a", "b", "c"))
	}
	return word.String()
}

func (m maker) shortPath(most int) string {
	return "/" + m.short(most) + pick(m, "", "", "/"+m.short(2))
}

func (m maker) shortHost(most int) string { return m.short(most) + pick(m, ".org", ".a.org") }

// overlapping returns routes of every kind, each of which rewrites to a path of its own.
// Some refuse the test's address, and some are refused for bypassing those.
func (m maker) overlapping(t *testing.T, hostLetters, pathLetters, port int) backend.Input {
	routes, policies, taken := "", "", map[string]bool{}
	var requests []ingress.Request
	for i := 0; len(taken) < 2*minGrouped; i++ {
		host, prefix := pick(m, "", m.shortHost(hostLetters), m.shortHost(hostLetters), "*.a.org"), pick(m, "/", m.shortPath(pathLetters), m.shortPath(pathLetters))
		if taken[host+prefix] {
			continue
		}
		taken[host+prefix] = true
		if host == "" && prefix != "/" && m.IntN(3) == 0 {
			requests = append(requests, backendtest.Kubeflow(fmt.Sprint("web", i), port, prefix, fmt.Sprint("/to-", i)))
			continue
		}
		routes += fmt.Sprintf("- {host: %q, prefix: %s, exact: %t, rewrite: /to-%d, service: web, port: %d}\n", host, prefix, m.IntN(8) == 0, i, port)
		if prefix != "/" && m.IntN(12) == 0 {
			policies += fmt.Sprintf("- {prefix: %s, source-ranges: [192.0.2.0/24]}\n", prefix)
		}
	}
	options := map[string]string{"routes": routes, "route-policies": policies}
	config, _, _ := spec.Build(backendtest.Inputs(Backend{}.Describe().Capabilities, options, requests...), spec.LastGood{})
	return backend.Input{Config: config, HTTPSPort: 443, TLS: backendtest.NewPair(t)}
}

func serveBothWays(t *testing.T, in backend.Input) (grouped, flat *runningProxy) {
	flatFile := newFile(in, noGroups)
	assert.Equal(t, flatFile.routes(), localised(t, in, 0).routes(), "what the charm reads back")
	grouped, flat = serve(t, in), start(t, in)
	for range 2 {
		require.Empty(t, flat.load(t, localisedText(t, flatFile.encode(), 0)))
	}
	return grouped, flat
}

func TestGroupsChangeNoAnswer(t *testing.T) {
	t.Parallel()
	port := backendtest.Upstream(t, "web")
	for name, tt := range map[string]struct {
		hostLetters, pathLetters int
		byHost                   bool
	}{"by path": {1, 4, false}, "by host": {5, 1, true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := maker{rand.New(rand.NewPCG(1, 3))}
			in := m.overlapping(t, tt.hostLetters, tt.pathLetters, port)
			require.Equal(t, tt.byHost, groupsOf(in.Routes).byHost)
			require.Greater(t, len(groupsOf(in.Routes).starts), 5)
			grouped, flat := serveBothWays(t, in)
			outcomes := map[string]int{}
			for range 400 {
				path := m.shortPath(tt.pathLetters+1) + pick(m, "", "/", "/x", "%2fx")
				target := m.shortHost(tt.hostLetters) + pick(m, "", "", ".") + path
				target = pick(m, target, target, target, strings.ToUpper(target))
				ask := func(p *runningProxy) string {
					conn := p.dialTLS(t, &tls.Config{InsecureSkipVerify: true})
					defer conn.Close()
					return backendtest.Exchange(t, conn, target).Outcome()
				}
				want := ask(flat)
				assert.Equal(t, want, ask(grouped), target)
				outcomes[want]++
			}
			assert.Greater(t, len(outcomes), 100)
			assert.Positive(t, outcomes["400"], "no other spelling was refused")
			assert.Positive(t, outcomes["403"])
		})
	}
}

func TestRoutesAreGroupedOnlyForAnImageThatSupportsIt(t *testing.T) {
	t.Parallel()
	routes, digest := "", "@sha256:"+strings.Repeat("ab", 32)
	for i := range minGrouped {
		routes += fmt.Sprintf("- {prefix: /%d, service: web, port: 80}\n", i)
	}
	for image, want := range map[string]bool{
		"":                                true,
		"traefik:3.6.9":                   true,
		"traefik:v3.10":                   true,
		"mirror.test:5000/traefik:v3.7.1": true,
		"mirror.test/traefik:v3.7.1-fips" + digest: true,
		"traefik:v3.5.4":            false,
		"traefik:v3":                false,
		"traefik:latest":            false,
		"traefik" + digest:          false,
		"mirror.test:5000/traefik":  false,
		"mirror.test/traefik:24.04": false,
	} {
		file := render(newInput(t, map[string]string{"routes": routes, "proxy-image": image}))
		assert.Equal(t, want, strings.Contains(string(file), "parentRefs"), image)
	}
}

// Each route with no host is in every group of hosts.
func TestRoutesAreNotGroupedIfTheFileWouldNotFit(t *testing.T) {
	t.Parallel()
	in := newInput(t, nil)
	for i := range spec.MaxRoutes {
		r := spec.Route{Prefix: fmt.Sprint("/", i, strings.Repeat("p", 700)), Target: spec.Target{Service: "web", Namespace: "shop", Port: 80}, Access: public}
		if i >= 400 {
			r.Host, r.Prefix = fmt.Sprintf("%03o.%s.org", i, strings.Repeat("h", 200)), "/"
		}
		in.Routes = append(in.Routes, r)
	}
	require.Greater(t, len(newFile(in, groupsOf).encode()), corev1.MaxSecretSize)
	assert.Less(t, len(render(in)), corev1.MaxSecretSize)
}

// Traefik's Host matcher folds case as Unicode does, for which the long s is an s.
func TestAGroupTakesEverySpellingOfItsHosts(t *testing.T) {
	t.Parallel()
	port := backendtest.Upstream(t, "web")
	routes := fmt.Sprintf("- {prefix: /, service: web, port: %d}\n", port)
	for i := range minGrouped {
		routes += fmt.Sprintf("- {host: s%d.test, service: web, port: %d}\n", i, port)
	}
	in := newInput(t, map[string]string{"routes": routes})
	in.Routes[slices.IndexFunc(in.Routes, func(r spec.Route) bool { return r.Host == "s7.test" })].Err = errors.New("closed")

	conn := serve(t, in).dial(t, "tcp", spec.HTTPPodPort)
	fmt.Fprint(conn, "GET http://\u017f7.test/ HTTP/1.1\r\nHost: other.test\r\n\r\n")
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	require.NoError(t, err)
	defer response.Body.Close()
	assert.Equal(t, http.StatusServiceUnavailable, response.StatusCode, "as it is without groups")
}
