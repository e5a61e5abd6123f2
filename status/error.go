package status

// Error is an error that knows which status it should cause. A step may return
// it, however deeply wrapped; any other error makes the step wait and retry.
type Error struct {
	Status Status
	// Retry is set when the cause can pass without a hook to announce it.
	Retry bool
	// Cause is the underlying error, if there is one.
	Cause error
}

// Err returns an error that causes s, for code that is too deep to return a status.
func (s Status) Err() error { return &Error{Status: s} }

func (e *Error) Error() string {
	if e.Cause == nil {
		return e.Status.Message
	}
	return e.Status.Message + ": " + e.Cause.Error()
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }
