package sim

import "math/rand/v2"

// Kinds of relation hook.
const (
	created  = "created"
	joined   = "joined"
	changed  = "changed"
	departed = "departed"
	broken   = "broken"
)

// membership is what one agent has seen of one relation.
type membership struct {
	unit        *unit
	end         *relationEnd
	created     bool
	restarted   bool           // the agent has, since it entered
	members     map[string]int // the version of each remote unit's bag at its last hook
	appVersion  int
	changedOwed string                       // a unit that has joined and not yet changed
	cache       map[string]map[string]string // members' bags, kept until their next hook
}

// acceptInvitations enters every relation that the unit has been told of.
func (u *unit) acceptInvitations() {
	for _, end := range u.invitations {
		if end.relation.dying {
			continue
		}
		ms := &membership{unit: u, end: end, members: map[string]int{}, cache: map[string]map[string]string{}}
		u.relations[end.relation.id] = ms
		u.byEndpoint[end.endpoint.Name] = append(u.byEndpoint[end.endpoint.Name], ms)
		end.inScope = append(end.inScope, ms)
		end.admit(u)
		ms.review()
	}
	u.invitations = nil
}

func (ms *membership) leave() {
	u, end := ms.unit, ms.end
	delete(u.relations, end.relation.id)
	u.byEndpoint[end.endpoint.Name] = without(u.byEndpoint[end.endpoint.Name], ms)
	u.toCreate.set(ms, false)
	u.toRun.set(ms, false)
	end.inScope = without(end.inScope, ms)
	end.relation.reap()
}

// review files the membership under the work it has. Doing so on each change
// spares the resolver a walk over all relations before each hook.
func (ms *membership) review() {
	kind, _ := ms.next()
	ms.unit.toCreate.set(ms, kind == created)
	ms.unit.toRun.set(ms, kind != created && kind != "")
}

// next returns the hook that the relation owes first, if any.
func (ms *membership) next() (kind, remoteUnit string) {
	remote := ms.end.other
	ending := ms.unit.dying || ms.end.relation.dying
	switch {
	case ms.end.endpoint == jujuInfo && ending:
		return broken, ""
	case ms.end.endpoint == jujuInfo:
		return "", ""
	case !ms.created && !ending:
		return created, ""
	case ms.changedOwed != "":
		return changed, ms.changedOwed
	}
	if name := firstKey(ms.members, func(name string) bool { return ending || !remote.present[name] }); name != "" {
		return departed, name
	}
	if ending {
		return broken, ""
	}
	if ms.appVersion != remote.appBag.version {
		return changed, ""
	}
	if name := firstKey(remote.present, func(name string) bool { return ms.members[name] == 0 && name != ms.unit.name }); name != "" {
		return joined, name
	}
	if name := firstKey(ms.members, func(name string) bool { return ms.members[name] != remote.unitBags[name].version }); name != "" {
		return changed, name
	}
	return "", ""
}

// firstKey returns the least key that matches, or "".
func firstKey[V any](m map[string]V, match func(string) bool) string {
	first := ""
	for key := range m {
		if (first == "" || key < first) && match(key) {
			first = key
		}
	}
	return first
}

// runNext runs the hook that the relation owes, and notes it as seen.
func (ms *membership) runNext() {
	kind, name := ms.next()
	if kind == broken && (ms.end.isPeer() || ms.end.endpoint == jujuInfo) {
		ms.leave()
		return
	}
	var version int
	h := ms.hook(kind, name)
	h.before = func() {
		version = ms.end.other.appBag.version
		if name != "" {
			version = ms.end.other.unitBags[name].version
		}
	}
	h.done = func() {
		switch {
		case kind == broken:
			ms.leave()
			return
		case kind == created:
			ms.created = true
		case kind == departed:
			delete(ms.members, name)
		case kind == joined:
			ms.members[name], ms.changedOwed = version, name
		case name == "":
			ms.appVersion = version
		default:
			ms.members[name], ms.changedOwed = version, ""
		}
		ms.review()
	}
	ms.unit.runHook(h)
}

func (ms *membership) hook(kind, remoteUnit string) *hook {
	end := ms.end
	remoteApp := end.other.app.name
	if kind == broken && ms.restarted {
		remoteApp = ""
	}
	h := &hook{
		name: end.endpoint.Name + "-relation-" + kind, relation: ms, kind: kind, remoteUnit: remoteUnit,
		env: []string{
			"JUJU_RELATION=" + end.endpoint.Name, "JUJU_RELATION_ID=" + end.tag(),
			"JUJU_REMOTE_APP=" + remoteApp, "JUJU_REMOTE_UNIT=" + remoteUnit,
		},
	}
	if kind == departed {
		departing := remoteUnit
		if ms.unit.dying {
			departing = ms.unit.name
		}
		h.env = append(h.env, "JUJU_DEPARTING_UNIT="+departing)
	}
	return h
}

// pool is a set that adds, removes and draws at random in constant time.
type pool struct {
	items []*membership
	index map[*membership]int
}

func (p *pool) set(ms *membership, in bool) {
	i, has := p.index[ms]
	switch {
	case in && !has:
		if p.index == nil {
			p.index = map[*membership]int{}
		}
		p.index[ms] = len(p.items)
		p.items = append(p.items, ms)
	case has && !in:
		last := p.items[len(p.items)-1]
		p.items[i], p.index[last] = last, i
		p.items = p.items[:len(p.items)-1]
		delete(p.index, ms)
	}
}

func (p *pool) draw(r *rand.Rand) *membership { return p.items[r.IntN(len(p.items))] }
