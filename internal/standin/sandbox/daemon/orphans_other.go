//go:build !linux

package daemon

import "errors"

// adoptOrphans fails, as only Linux has subreapers.
func adoptOrphans() error { return errors.New("the sandbox needs Linux") }
