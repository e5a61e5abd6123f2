package sim

import (
	"context"
	"fmt"
	"slices"
	"strconv"
)

// task is an action that has been queued.
type task struct {
	Task
	unit    *unit
	params  map[string]any
	results map[string]any
	failed  bool // by action-fail
}

func (t *task) end(status, message string) {
	t.Status, t.Message, t.Completed = status, message, t.unit.m.now()
}

func (t *task) snapshot() Task {
	out := t.Task
	out.Log = slices.Clone(t.Log)
	return out
}

// StartAction checks an action's parameters and queues it.
func (m *Model) StartAction(args ActionArgs) (Task, error) {
	var queued Task
	err := m.withAgent(args.Unit, func(u *unit) error {
		action, ok := u.app.charm.Meta.Actions[args.Name]
		if !ok {
			return fmt.Errorf("action %q not defined on unit %q", args.Name, u.name)
		}
		params, err := action.Prepare(args.Params, m.v4)
		if err != nil {
			return err
		}
		m.last.task += 2 // an operation and its task count together
		queued = Task{
			ID: strconv.Itoa(m.last.task), Operation: strconv.Itoa(m.last.task - 1),
			Unit: u.name, Action: args.Name, Status: "pending", Enqueued: m.now(),
		}
		t := &task{Task: queued, unit: u, params: params, results: map[string]any{}}
		m.tasks[t.ID] = t
		u.actions = append(u.actions, t)
		return nil
	})
	return queued, err
}

// Task returns the present state of a task.
func (m *Model) Task(id string) (Task, error) {
	defer m.look()()
	t, ok := m.tasks[id]
	if !ok {
		return Task{}, fmt.Errorf("task %q not found", id)
	}
	return t.snapshot(), nil
}

// WaitTask waits until a task has ended. In a stepwise model it runs the
// task's unit until then.
func (m *Model) WaitTask(ctx context.Context, id string) (Task, error) {
	defer m.look()()
	t, ok := m.tasks[id]
	if !ok {
		return Task{}, fmt.Errorf("task %q not found", id)
	}
	err := m.await(ctx, t.unit, func() bool { return t.Done() })
	return t.snapshot(), err
}

// RunAction is [Model.StartAction] followed by [Model.WaitTask].
func (m *Model) RunAction(ctx context.Context, args ActionArgs) (Task, error) {
	t, err := m.StartAction(args)
	if err != nil {
		return t, err
	}
	return m.WaitTask(ctx, t.ID)
}

func (u *unit) runAction() {
	t := u.actions[0]
	u.actions = u.actions[1:]
	t.Status, t.Started = "running", u.m.now()
	c := u.newContext(KindAction, t.Action, &hook{env: []string{
		"JUJU_ACTION_NAME=" + t.Action, "JUJU_ACTION_UUID=" + t.ID, "JUJU_ACTION_TAG=action-" + t.ID,
	}})
	c.task = t
	result := c.execute(nil)
	run := c.finish(result.Code, result.Code == 0)

	t.Results = t.results
	t.Results["return-code"] = result.Code
	for key, output := range map[string][]byte{"stdout": result.Stdout, "stderr": result.Stderr} {
		if len(output) > 0 {
			t.Results[key] = string(output)
		}
	}
	switch {
	case run.Code != 0:
		t.end("failed", fmt.Sprintf("exit status %d", run.Code))
	case run.Error != "":
		t.end("failed", run.Error)
	case t.failed:
		t.end("failed", t.Message)
	default:
		t.end("completed", "")
	}
}

// request is a command or a fired hook that a caller waits for.
type request struct {
	command string
	fn      CharmFunc
	hook    *hook

	done   bool
	err    error
	result ExecResult
	run    Run
}

// Exec runs a bash command in a hook context of the unit, as juju-exec does.
// A charm that is a function is called instead, with the command's leading
// KEY=value words added to its environment.
func (m *Model) Exec(ctx context.Context, unit, command string) (ExecResult, error) {
	return m.exec(ctx, unit, &request{command: command})
}

// ExecFunc is like [Model.Exec], but runs fn in place of the charm.
func (m *Model) ExecFunc(ctx context.Context, unit string, fn CharmFunc) (ExecResult, error) {
	return m.exec(ctx, unit, &request{fn: fn})
}

func (m *Model) exec(ctx context.Context, name string, r *request) (ExecResult, error) {
	defer m.look()()
	u, err := m.agent(name)
	if err == nil {
		err = u.submit(ctx, &u.commands, r)
	}
	return r.result, err
}

// submit queues r and waits for it. A request that is given up before it starts never runs.
func (u *unit) submit(ctx context.Context, queue *[]*request, r *request) error {
	*queue = append(*queue, r)
	u.m.wakeAll()
	if err := u.m.await(ctx, u, func() bool { return r.done }); err != nil {
		*queue = without(*queue, r)
		u.m.notify()
		return err
	}
	return r.err
}

// runCommand commits whatever the exit code, as Juju does.
func (u *unit) runCommand() {
	r := u.commands[0]
	u.commands = u.commands[1:]
	c := u.newContext(KindExec, r.command, &hook{})
	r.result = c.execute(r.fn)
	if run := c.finish(r.result.Code, true); run.Error != "" {
		r.result.Code = 1
		r.result.Stderr = fmt.Appendf(r.result.Stderr, "ERROR %s\n", run.Error)
	}
	r.done = true
}

func (u *unit) runFired() {
	r := u.fired[0]
	u.fired = u.fired[1:]
	if ms := r.hook.relation; ms != nil && u.relations[ms.end.relation.id] != ms {
		r.err = fmt.Errorf("relation %d not found", ms.end.relation.id)
	} else {
		r.run = u.runHook(r.hook)
	}
	r.done = true
}
