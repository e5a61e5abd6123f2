package traefik

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/version"

	"github.com/lintel/lintel/gateway/internal/spec"
)

const (
	// minGrouped is the number of routes on a port from which trying each router in turn is a noticeable part of a request's cost.
	minGrouped = 100
	groupSize  = 8
)

// groups spares Traefik from trying every router for each request. A parent router takes the requests
// whose path, or else host, starts with its text, and tries only its children.
//
// Traefik answers 404 if no child matches. So a router is the child of every group in which it may match,
// and each request ends where it would without groups.
type groups struct {
	byHost bool
	// starts holds the text of each group, with the longer of two that overlap first. The last is empty, and takes any request.
	starts []string
}

// supportsGroups reports whether the image's tag names a version that is known to have parent routers.
// An older Traefik would reject the whole file, so an image that gives no version gets no groups.
func supportsGroups(proxyImage string) bool {
	v, err := version.ParseGeneric(spec.ImageTag(cmp.Or(proxyImage, defaultImage)))
	return err == nil && v.Major() == 3 && v.AtLeast(version.MustParseGeneric("3.6.9"))
}

// groupsOf goes by hosts or by paths, whichever tells more of the routes apart. It returns nil for few routes.
func groupsOf(routes []spec.Route) *groups {
	if len(routes) < minGrouped {
		return nil
	}
	sortedKeys := func(g *groups) (keys []string) {
		for _, r := range routes {
			keys = append(keys, g.key(r))
		}
		slices.Sort(keys)
		return keys
	}
	distinct := func(g *groups) int { return len(slices.Compact(sortedKeys(g))) }
	g := &groups{}
	if byHost := (&groups{byHost: true}); distinct(byHost) > distinct(g) {
		g = byHost
	}
	g.split(sortedKeys(g), 0)
	g.starts = append(g.starts, "")
	return g
}

func noGroups([]spec.Route) *groups { return nil }

// key is what the path or host of each of the route's requests starts with.
func (g *groups) key(r spec.Route) string {
	switch {
	case !g.byHost:
		return r.Prefix
	case spec.IsWildcard(r.Host):
		return ""
	}
	return r.Host
}

// split makes groups of sorted keys that have their first n bytes in common, and returns how many are in none.
func (g *groups) split(keys []string, n int) (ungrouped int) {
	if len(keys) < groupSize {
		return len(keys)
	}
	start := keys[0][:n]
	for len(keys) > 0 {
		if len(keys[0]) == n {
			keys, ungrouped = keys[1:], ungrouped+1
			continue
		}
		same := 1
		for same < len(keys) && keys[same][n] == keys[0][n] {
			same++
		}
		keys, ungrouped = keys[same:], ungrouped+g.split(keys[:same], n+1)
	}
	if ungrouped < groupSize || start == "" {
		return ungrouped
	}
	g.starts = append(g.starts, start)
	return 0
}

func (g *groups) rule(start string) string {
	switch {
	case start == "":
		return "PathPrefix(`/`)"
	case g.byHost:
		// A request's host is in lower case, but Host also takes a long s for an s. Ignoring case here would be slow.
		return "HostRegexp(`^" + strings.ReplaceAll(regexp.QuoteMeta(start), "s", `[s\x{17f}]`) + "`)"
	}
	return "PathPrefix(`" + start + "`)"
}

// inGroups returns the entry for routers that match only what the route does, and adds their parents.
func (f *file) inGroups(g *groups, e entry, r spec.Route) entry {
	if g == nil {
		return e
	}
	key, child := g.key(r), entry{port: e.port, label: e.label}
	for i, start := range g.starts {
		takesAll := strings.HasPrefix(key, start)
		if takesAll || strings.HasPrefix(start, key) {
			name := "g" + strconv.Itoa(i) + e.label
			if _, added := f.HTTP.Routers[name]; !added {
				f.HTTP.Routers[name] = e.to(g.rule(start), len(start)+1, "")
			}
			child.Parents = append(child.Parents, name)
		}
		if takesAll {
			break
		}
	}
	return child
}
