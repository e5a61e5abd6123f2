package sim

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// SetLeader moves an application's leadership to the unit.
func (m *Model) SetLeader(name string) error {
	return m.withAgent(name, func(u *unit) error {
		if old := u.app.leader; old != nil && old != u {
			old.knowsItLeads, old.seenLeaderSettings = false, -1
		}
		u.app.leader = u
		return nil
	})
}

// State returns what a unit has stored with state-set.
func (m *Model) State(name string) (map[string]string, error) {
	defer m.look()()
	u, err := m.agent(name)
	if err != nil {
		return nil, err
	}
	return copyOf(u.state), nil
}

// Fire runs a hook on a unit once the hooks that it is owed have run, and waits
// for it. A failure puts the unit in error as usual, but the agent draws no
// other conclusion: a fired remove removes nothing.
func (m *Model) Fire(ctx context.Context, args FireArgs) (Run, error) {
	defer m.look()()
	u, err := m.agent(args.Unit)
	if err != nil {
		return Run{}, err
	}
	// Relations and storage exist for the agent only once it has caught up.
	err = m.await(ctx, u, func() bool {
		return u.dead || u.failure != nil || u.started && len(u.invitations) == 0
	})
	switch {
	case err != nil:
		return Run{}, err
	case u.dead:
		return Run{}, fmt.Errorf("unit %q was removed", u.name)
	case u.failure != nil:
		return Run{}, u.inError()
	}
	h, err := u.namedHook(args)
	if err != nil {
		return Run{}, fmt.Errorf("cannot fire %q on %s: %w", args.Hook, u.name, err)
	}
	r := &request{hook: h}
	err = u.submit(ctx, &u.fired, r)
	return r.run, err
}

var hookFamily = regexp.MustCompile(`^(.+)-(?:relation-(created|joined|changed|departed|broken)|` +
	`storage-(attached|detaching)|pebble-(ready|custom-notice|check-failed|check-recovered))$`)

func (u *unit) namedHook(args FireArgs) (*hook, error) {
	match := hookFamily.FindStringSubmatch(args.Hook)
	switch {
	case match != nil && match[2] != "":
		return u.namedRelationHook(match[1], match[2], args)
	case match != nil && match[3] != "":
		if i := slices.IndexFunc(u.storage, func(s *storage) bool { return s.name == match[1] }); i >= 0 {
			return u.storage[i].hook(match[3]), nil
		}
		return nil, fmt.Errorf("the unit has no storage %q", match[1])
	case match != nil && match[4] == "ready":
		return u.pebbleHook(match[1], match[4])
	case match != nil:
		return nil, fmt.Errorf("it needs a notice or a check; raise one in container %q instead", match[1])
	case slices.Contains([]string{secretChanged, secretRotate, secretExpired, secretRemove}, args.Hook):
		s, err := u.m.findSecret(args.Secret)
		if err != nil {
			return nil, err
		}
		return u.secretHook(secretEvent{args.Hook, s, cmp.Or(args.Revision, s.latest().number)}), nil
	case args.Hook == "" || strings.ContainsAny(args.Hook, "/ "):
		return nil, fmt.Errorf("hook name %q not valid", args.Hook)
	}
	return &hook{name: args.Hook}, nil
}

func (u *unit) namedRelationHook(endpoint, kind string, args FireArgs) (*hook, error) {
	i := slices.IndexFunc(u.byEndpoint[endpoint], func(ms *membership) bool {
		return args.Relation == nil || *args.Relation == ms.end.relation.id
	})
	if i < 0 {
		return nil, fmt.Errorf("the unit has no such relation on endpoint %q; integrate it first", endpoint)
	}
	ms := u.byEndpoint[endpoint][i]
	if kind == created || kind == broken {
		return ms.hook(kind, ""), nil
	}
	remote := cmp.Or(args.RemoteUnit, firstKey(ms.end.other.present, func(name string) bool { return name != u.name }))
	if ms.end.other.unitBags[remote] == nil && (remote != "" || kind != changed) {
		return nil, fmt.Errorf("relation %q has no remote unit %q", ms.end.relation, remote)
	}
	return ms.hook(kind, remote), nil
}

// PebbleReady raises a container's pebble-ready hook.
func (m *Model) PebbleReady(unit, container string) error {
	return m.raisePebble(unit, container, "ready")
}

// PebbleNotice raises a container's pebble-custom-notice hook.
func (m *Model) PebbleNotice(unit, container string, n Notice) error {
	return m.raisePebble(unit, container, "custom-notice",
		"JUJU_NOTICE_ID="+n.ID, "JUJU_NOTICE_TYPE=custom", "JUJU_NOTICE_KEY="+n.Key)
}

// PebbleCheck raises a container's pebble-check-recovered or pebble-check-failed hook.
func (m *Model) PebbleCheck(unit, container, check string, healthy bool) error {
	kind := "check-failed"
	if healthy {
		kind = "check-recovered"
	}
	return m.raisePebble(unit, container, kind, "JUJU_PEBBLE_CHECK_NAME="+check)
}

func (m *Model) raisePebble(name, container, kind string, env ...string) error {
	return m.withAgent(name, func(u *unit) error {
		h, err := u.pebbleHook(container, kind, env...)
		if err == nil {
			u.pebbleHooks = append(u.pebbleHooks, h)
		}
		return err
	})
}

func (u *unit) pebbleHook(container, kind string, env ...string) (*hook, error) {
	if _, ok := u.app.charm.Meta.Containers[container]; !ok {
		return nil, fmt.Errorf("container %q not found in the charm of %s", container, u.name)
	}
	return &hook{name: container + "-pebble-" + kind, env: append(env, "JUJU_WORKLOAD_NAME="+container)}, nil
}

type fault struct {
	Fault
	args *regexp.Regexp
}

// AddFault makes matching hook-tool calls fail from now on, without effect.
func (m *Model) AddFault(f Fault) error {
	args, err := regexp.Compile(f.Args)
	if err != nil {
		return fmt.Errorf("cannot match arguments with %q: %w", f.Args, err)
	}
	if _, ok := tools[f.Tool]; f.Tool != "" && !ok {
		return fmt.Errorf("cannot make %q fail: it is not a hook tool", f.Tool)
	}
	defer m.look()()
	m.faults = append(m.faults, &fault{f, args})
	return nil
}

// ClearFaults removes every fault.
func (m *Model) ClearFaults() {
	defer m.look()()
	m.faults = nil
}

// injectedFault returns the failure that a call is to end in, if any.
func (u *unit) injectedFault(tool string, args []string) error {
	for _, f := range u.m.faults {
		if f.Target != "" && f.Target != u.name && f.Target != u.app.name ||
			f.Tool != "" && f.Tool != tool || !f.args.MatchString(strings.Join(args, " ")) {
			continue
		}
		if f.Skip > 0 {
			f.Skip--
			continue
		}
		if f.Count--; f.Count == 0 {
			u.m.faults = without(u.m.faults, f)
		}
		return &exitError{cmp.Or(f.Code, 1), cmp.Or(f.Stderr, "connection is shut down")}
	}
	return nil
}
