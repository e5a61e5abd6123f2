// Package interfaces holds what the relation libraries below it share.
//
// Each of those speaks the wire format of the Python library for one interface,
// writes the same bytes for the same values, and reads one relation at a time.
// They check the format, not whether it is safe to act on what was sent.
//
// A read has three ways to fail. With [ErrIncomplete] or [ErrInvalid], matched by
// [errors.Is], the error's text is only the cause, such as "port 70000 is not in
// 1-65535", and is safe to show in a status. Any other error means that the
// relation could not be read, and says nothing about what it holds.
package interfaces

import "errors"

var (
	// ErrIncomplete means that the other side has more to write. Wait for it.
	ErrIncomplete = errors.New("relation data is incomplete")

	// ErrInvalid means that the data breaks the interface's rules, or that a
	// value is over 256 KiB. A person must act.
	ErrInvalid = errors.New("relation data is invalid")
)
