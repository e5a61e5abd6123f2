package charm

// Output holds the result of a step, for later steps and for actions. The zero
// value is ready to use, and holds nothing.
//
// A result lasts until the next reconcile or plan begins. So an action can read
// what [Unit.Plan] found, but a later [Unit.Reconcile] cannot see it.
type Output[T any] struct {
	value T
	setBy *stepRun
}

// Set stores the running step's result. Like the step's writes to databags, it
// is dropped if the step then returns an error or panics.
func (o *Output[T]) Set(u *Unit, value T) { o.value, o.setBy = value, u.running }

// Get returns the result, and whether there is one. There is none if its step
// was skipped, failed, or has not run yet.
func (o *Output[T]) Get(u *Unit) (value T, ok bool) {
	inThisPass := o.setBy != nil && o.setBy.pass == u.running.pass
	if !inThisPass || o.setBy.failed {
		return value, false
	}
	return o.value, true
}

// stepRun is one run of a step, a handler or an action's own code.
type stepRun struct {
	pass   *stepRun // the first run of its reconcile or plan, which identifies that pass
	failed bool
}

// newPass starts a reconcile or plan. Every [Output] set before it reads as unset.
func newPass() *stepRun {
	run := &stepRun{}
	run.pass = run
	return run
}
