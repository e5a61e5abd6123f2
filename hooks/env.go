package hooks

import (
	"errors"
	"strconv"
	"strings"
)

// Env is the environment that Juju gives a run, as in [os.Environ].
type Env []string

// Get returns a variable's value, or "" if it is not set.
func (e Env) Get(name string) string {
	value := ""
	for _, entry := range e {
		if n, v, _ := strings.Cut(entry, "="); n == name {
			value = v
		}
	}
	return value
}

// Identity says which unit is running, and where.
type Identity struct {
	Unit        string // such as "web/0"
	App         string // such as "web"
	Model       string // on Kubernetes, also the namespace
	ModelUUID   string
	CharmDir    string
	JujuVersion string
}

// Identity reads the unit's identity. It fails when Juju did not start this process.
func (e Env) Identity() (Identity, error) {
	unit := e.Get("JUJU_UNIT_NAME")
	app, _, ok := strings.Cut(unit, "/")
	if !ok {
		return Identity{}, errors.New("cannot find JUJU_UNIT_NAME: this program is a charm, and only Juju runs it; " +
			"pack it with lintel pack, then juju deploy it")
	}
	return Identity{
		Unit:        unit,
		App:         app,
		Model:       e.Get("JUJU_MODEL_NAME"),
		ModelUUID:   e.Get("JUJU_MODEL_UUID"),
		CharmDir:    e.Get("JUJU_CHARM_DIR"),
		JujuVersion: e.Get("JUJU_VERSION"),
	}, nil
}

// Event is what a run was started for. Fields that do not apply are empty.
type Event struct {
	// Hook is the hook's full name, such as "db-relation-broken". Juju adds
	// hooks over time, so any name may turn up.
	Hook string
	// Action is the action's name. It is set instead of Hook.
	Action string

	// Relation is set in relation hooks.
	Relation RelationID
	// DepartingUnit is the unit that leaves in a relation-departed hook.
	DepartingUnit string

	// Secret is set in secret hooks, and SecretRevision when one revision is meant.
	Secret         SecretRef
	SecretRevision int

	// Storage is the instance, such as "data/0", in storage hooks.
	Storage string
}

// Event reads what this run was started for.
func (e Env) Event() Event {
	event := Event{
		DepartingUnit: e.Get("JUJU_DEPARTING_UNIT"),
		Secret:        SecretRef{ID: e.Get("JUJU_SECRET_ID"), Label: e.Get("JUJU_SECRET_LABEL")},
		Storage:       e.Get("JUJU_STORAGE_ID"),
	}
	// JUJU_HOOK_NAME is empty in actions and under juju-exec; the path never is.
	path := e.Get("JUJU_DISPATCH_PATH")
	if action, ok := strings.CutPrefix(path, "actions/"); ok {
		event.Action = action
	} else {
		event.Hook = strings.TrimPrefix(path, "hooks/")
	}
	event.Relation, _ = parseRelationID(e.Get("JUJU_RELATION_ID"))
	event.SecretRevision, _ = strconv.Atoi(e.Get("JUJU_SECRET_REVISION"))
	return event
}
