package soak

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/lintel/lintel/tests/internal/rig"
)

// The options route-policies and auth-scope: what they mean for each route, and the operations that set them.

const policiesOption = "route-policies"

// policy is an item of route-policies.
type policy struct {
	App    string `yaml:"app,omitempty"`
	Host   string `yaml:"host,omitempty"`
	Prefix string `yaml:"prefix,omitempty"`

	Public    *bool             `yaml:"public,omitempty"`
	Ranges    []string          `yaml:"source-ranges,omitempty"`
	RateLimit string            `yaml:"rate-limit,omitempty"`
	Headers   map[string]string `yaml:"response-headers,omitempty"`
}

func public(prefix string) policy { return policy{Prefix: prefix, Public: new(true)} }

func private(prefix string) policy { return policy{Prefix: prefix, Public: new(false)} }

// rates holds values of rate-limit, each with its meaning.
var rates = map[string]string{"100/s": "100/1s", "600/m": "600/1m0s"}

// typos are items that make the option invalid. Each would open something if the faulty part were left out or guessed at.
var typos = []string{
	"{prefix: /docs, pubic: false}",
	"{prefix: /docs, public: flase}",
	"{prefix: /docs, public: }",
	"{prefx: /login, public: true}",
	"{prefix: '', public: true}",
	"{app: docs, prefix: , public: true}",
	"{public: true}",
	"{prefix: /docs, public: true, source-range: [10.0.0.0/8]}",
	"{prefix: /docs, public: true, source-ranges: [10.0.0.0/33]}",
	"{prefix: /docs, public: true, source-ranges: []}",
	"{prefix: /docs, public: true, rate-limit: 100}",
	"{prefix: /docs, public: false, public: true}",
	"{prefix: /docs, public: true",
}

func (p policy) chooses(r route) bool {
	host, prefix := rig.SplitWhere(r.where)
	opensRoot := p.App+p.Host == "" && p.Prefix == "/" && p.Public != nil && *p.Public
	if opensRoot && host != "" {
		return false
	}
	if p.Host == "" {
		prefix = cmp.Or(r.byPath, prefix) // routing-mode changes nobody's access
	}
	return cmp.Or(p.App, r.service) == r.service && cmp.Or(p.Host, host) == host && cmp.Or(p.Prefix, prefix) == prefix
}

func (a *asked) policies() []policy { return a.meanings[a.inForce[policiesOption]] }

// policiesLost reports whether the option is invalid, and has no last good value.
func (a *asked) policiesLost() bool {
	_, known := a.meanings[a.inForce[policiesOption]]
	return !known
}

// holdsBack reports whether nothing new may be served, as the last good policies stand in for ones that may restrict more.
func (a *asked) holdsBack() bool { return !a.valid(policiesOption) && !a.policiesLost() }

// policyOf merges the items that choose a route.
func (a *asked) policyOf(r route) policy {
	merged := policy{Headers: map[string]string{}}
	for _, p := range a.policies() {
		if !p.chooses(r) {
			continue
		}
		merged.Public, merged.RateLimit = cmp.Or(p.Public, merged.Public), cmp.Or(p.RateLimit, merged.RateLimit)
		if p.Ranges != nil {
			merged.Ranges = p.Ranges
		}
		maps.Copy(merged.Headers, p.Headers)
	}
	return merged
}

// isPrivate reports whether a route is only for those whom an auth service accepts. The provider is nil if there is none.
func (a *asked) isPrivate(r route, provider *auth) bool {
	if public := a.policyOf(r).Public; public != nil {
		return !*public
	}
	return a.guards(provider, r.service)
}

// guards reports whether a provider checks an application's routes, unless a policy says otherwise.
func (a *asked) guards(provider *auth, app string) bool {
	if provider == nil {
		return false
	}
	return a.is("auth-scope", "all") || provider.endpoint == "ingress-auth" || slices.Contains(provider.apps, app)
}

// setPolicies asks for the items.
func (w *world) setPolicies(items ...policy) {
	text := w.write(items)
	w.meanings[text] = items
	w.configure(policiesOption, text)
}

// mistypePolicies asks for the items and then a typo, so that none of them is to count.
func (w *world) mistypePolicies(typo string, items ...policy) {
	w.configure(policiesOption, w.write(items)+"- "+typo+"\n")
}

func (w *world) write(items []policy) string {
	if len(items) == 0 {
		return ""
	}
	text, err := yaml.Marshal(items)
	w.must(err)
	return string(text)
}

// losePolicies deletes the record while the option is invalid, which leaves it no last good value.
func (w *world) losePolicies() {
	w.edit(w.home, "secrets", recordName, "")
	w.inForce[policiesOption] = w.configured[policiesOption]
}

// anyPolicies drops an item or adds some, as an operator would, and sometimes makes a typo as well.
func (w *world) anyPolicies() {
	items := slices.Clone(w.policies())
	if len(items) > 0 && w.chance(20*len(items)) {
		at := w.rand.IntN(len(items))
		items = slices.Delete(items, at, at+1)
	} else {
		items = append(items, w.anyPolicy())
	}
	if w.chance(20) {
		w.mistypePolicies(pick(w, typos...), items...)
	} else {
		w.setPolicies(items...)
	}
}

// anyPolicy is mostly for a route that is there.
func (w *world) anyPolicy() policy {
	r := optionRoutes[twoRoutes][0]
	if routes := w.routes(); len(routes) > 0 && w.chance(90) {
		r = pick(w, routes...)
	}
	host, prefix := rig.SplitWhere(r.where)
	p := pick(w, policy{App: r.service}, policy{Prefix: cmp.Or(r.byPath, prefix)}, policy{Host: host, Prefix: prefix}, policy{App: r.service, Host: host})
	switch n := w.rand.IntN(10); {
	case n < 4:
		p.Public = new(true)
	case n < 6:
		p.Public = new(false)
	case n < 8:
		p = policy{} // for every route
	}
	restricts := p.Public == nil || w.chance(25)
	switch n := w.rand.IntN(10); {
	case !restricts:
	case n < 6:
		p.Ranges = pick(w, []string{wideRange}, []string{narrowRange}, []string{narrowRange, "2001:db8::/32"})
	case n < 8:
		p.RateLimit = pick(w, slices.Sorted(maps.Keys(rates))...)
	default:
		p.Headers = map[string]string{pick(w, "strict-transport-security", "x-served-by"): fmt.Sprint("max-age=", w.next())}
	}
	return p
}

// anyApps returns names for a provider's app_names.
func (w *world) anyApps() []string {
	apps := []string{}
	for _, r := range slices.Concat(optionRoutes[twoRoutes], w.routes()) {
		if w.chance(40) {
			apps = append(apps, r.service)
		}
	}
	return apps
}

func (w *world) policyProblems() (all problemList) {
	dropping := func(faulty func(policy) bool) func() {
		return func() { w.setPolicies(slices.DeleteFunc(slices.Clone(w.policies()), faulty)...) }
	}
	setsHeaders := func(p policy) bool { return p.Headers != nil }
	all.add(w.backend() == "ingress" && slices.ContainsFunc(w.policies(), setsHeaders), "response-headers on an Ingress", dropping(setsHeaders))
	for _, r := range w.routes() {
		fix := dropping(func(p policy) bool { return p.chooses(r) })
		all.add(!w.canApply(w.policyOf(r)), "a policy that the backend cannot express for "+r.where, fix)
		all.add(w.lacksAuthFor(r), "auth that the backend cannot check for "+r.where, func() {
			host, prefix := rig.SplitWhere(r.where)
			opened := policy{App: r.service, Host: host, Prefix: prefix, Public: new(true)}
			w.setPolicies(append(slices.Clone(w.policies()), opened)...)
		})
		all.add(len(w.auths) == 0 && w.isPrivate(r, nil), "no auth service for the private route "+r.where, fix)
	}
	return all
}

// canApply reports whether the backend can keep out those whom a policy is to keep out.
func (a *asked) canApply(p policy) bool {
	switch a.backend() {
	case "ingress", gatewayAPI:
		return p.RateLimit == "" && p.Ranges == nil
	case "istio":
		return p.RateLimit == ""
	}
	return true
}
