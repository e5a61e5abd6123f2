package sim

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lintel/lintel/internal/standin/charmmeta"
)

var errNoRelation = errors.New("relation not found")

// findRelation takes "7" or "name:7", and ignores the name.
func (c *Context) findRelation(value string) (*membership, error) {
	id, err := strconv.Atoi(value[strings.LastIndex(value, ":")+1:])
	if err != nil {
		return nil, errors.New("invalid relation id")
	}
	if ms, ok := c.unit.relations[id]; ok {
		return ms, nil
	}
	return nil, errNoRelation
}

// relation returns the relation of -r, or else that of the hook.
func (c *call) relation() (*membership, error) {
	if value, ok := c.flags["r"]; ok {
		return c.findRelation(value)
	}
	if c.hook.relation == nil {
		return nil, usagef("no relation id specified")
	}
	return c.hook.relation, nil
}

func relationIDs(c *call) error {
	endpoint := c.arg(0)
	if ms := c.hook.relation; endpoint == "" && ms != nil {
		endpoint = ms.end.endpoint.Name
	}
	if endpoint == "" {
		return usagef("no endpoint name specified")
	}
	if err := c.atMost(1); err != nil {
		return err
	}
	ids := []string{}
	for _, ms := range c.unit.byEndpoint[endpoint] {
		r := ms.end.relation
		if over := r.dying && r.dyingSince <= c.event && len(ms.members) == 0; !over || ms.end.isPeer() {
			ids = append(ids, ms.end.tag())
		}
	}
	slices.Sort(ids)
	return c.print(ids)
}

func relationList(c *call) error {
	ms, err := c.relation()
	if err := cmp.Or(err, c.atMost(0)); err != nil {
		return err
	}
	if c.on("app") {
		return c.print(ms.end.other.app.name)
	}
	members := copyOf(ms.members)
	if h := c.hook; h.relation == ms && h.kind == departed {
		delete(members, h.remoteUnit)
	} else if h.relation == ms && h.remoteUnit != "" {
		members[h.remoteUnit] = 1
	}
	return c.print(append([]string{}, sortedKeys(members)...))
}

func relationModelGet(c *call) error {
	ms, err := c.relation()
	if err := cmp.Or(err, c.atMost(0)); err != nil {
		return err
	}
	if ms.end.relation.forgotten {
		return errPermission
	}
	return c.print(map[string]string{"uuid": ms.end.other.app.modelUUID})
}

func relationGet(c *call) error {
	ms, err := c.relation()
	if err := cmp.Or(err, c.atMost(2)); err != nil {
		return err
	}
	owner, err := c.bagOwner()
	if err != nil {
		return err
	}
	data, err := c.readBag(ms, owner)
	if err != nil {
		return err
	}
	if key := c.arg(0); key != "" && key != "-" {
		return printEntry(c, data, key)
	}
	return c.print(data)
}

var unitName = regexp.MustCompile(`^[a-z][a-z0-9-]*/\d+$`)

// bagOwner works out whose databag relation-get is to read.
func (c *call) bagOwner() (string, error) {
	name := c.arg(1)
	if name == "" && c.hook.relation != nil {
		if name = c.hook.remoteUnit; name == "" {
			return c.hook.relation.end.other.app.name, nil
		}
	}
	isUnit, isApp := unitName.MatchString(name), charmmeta.ValidName(name)
	switch {
	case name == "":
		return "", usagef("no unit or application specified")
	case !isUnit && !isApp:
		return "", usagef("invalid unit or application name %q", name)
	case c.on("app"):
		app, _, _ := strings.Cut(name, "/")
		return app, nil
	case isApp:
		return "", usagef("expected unit name, got application name %q", name)
	}
	return name, nil
}

// readBag returns a databag as this run sees it: as it was when first read,
// with the run's own writes on top.
func (c *Context) readBag(ms *membership, owner string) (map[string]string, error) {
	u, r := c.unit, ms.end.relation
	_, b := r.bagOf(owner)
	switch own := owner == u.name || owner == u.app.name; {
	case r.forgotten && c.m.v4 && !own:
		return nil, errNoRelation
	case r.forgotten, owner == u.app.name && !ms.end.isPeer() && !c.isLeader():
		return nil, errPermission
	case b == nil && strings.Contains(owner, "/"):
		return nil, fmt.Errorf("cannot read settings for unit %q in relation %q: unit %q: settings not found", owner, r, owner)
	case b == nil:
		return nil, errPermission
	}
	data, ok := c.bags[b]
	if !ok {
		if data, ok = ms.cache[owner]; !ok {
			data = b.data
		}
		c.bags[b] = data
		if ms.members[owner] != 0 && c.hook.kind != departed {
			ms.cache[owner] = data
		}
	}
	var changes map[string]string
	if w := c.pending.bags[b]; w != nil {
		changes = w.changes
	}
	return merged(data, changes), nil
}

func relationSet(c *call) error {
	ms, err := c.relation()
	if err != nil {
		return err
	}
	changes, err := c.keyValues()
	if err != nil {
		return err
	}
	b := ms.end.unitBags[c.unit.name]
	switch {
	case ms.end.relation.forgotten:
		return fmt.Errorf("cannot read relation settings: %w", errPermission)
	case c.on("app") && !c.isLeader():
		return errors.New("cannot write relation settings")
	case c.on("app"):
		b = &ms.end.appBag
	}
	p := &c.pending
	if w := p.bags[b]; w != nil {
		maps.Copy(w.changes, changes)
		return nil
	}
	if p.bags == nil {
		p.bags = map[*bag]*bagWrite{}
	}
	p.bags[b] = &bagWrite{end: ms.end, bag: b, changes: changes}
	p.bagOrder = append(p.bagOrder, p.bags[b])
	return nil
}

type goal struct {
	Status string `json:"status" yaml:"status"`
	Since  string `json:"since" yaml:"since"`
}

func newGoal(status string, s StatusInfo, dying bool) goal {
	return goal{cmp.Or(life(dying), status), s.Since.UTC().Format("2006-01-02 15:04:05Z")}
}

func (a *application) addGoals(goals map[string]goal) {
	for _, u := range a.units {
		s := u.shownStatus()
		goals[u.name] = newGoal(s.Current, s, u.dying)
	}
}

func goalState(c *call) error {
	if err := c.atMost(0); err != nil {
		return err
	}
	out := struct {
		Units     map[string]goal            `json:"units" yaml:"units"`
		Relations map[string]map[string]goal `json:"relations" yaml:"relations"`
	}{map[string]goal{}, map[string]map[string]goal{}}
	c.unit.app.addGoals(out.Units)
	for _, end := range c.unit.app.visibleEnds() {
		if end.isPeer() {
			continue
		}
		name, remote := end.endpoint.Name, end.other.app
		if out.Relations[name] == nil {
			out.Relations[name] = map[string]goal{}
		}
		// This is the relation's status, which stays as it was while the relation dies.
		out.Relations[name][remote.name] = newGoal("joined", remote.created, false)
		if remote.modelUUID == c.m.opts.UUID {
			remote.addGoals(out.Relations[name])
		}
	}
	return c.print(out)
}
