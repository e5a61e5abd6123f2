//go:build !linux

package agent

import "errors"

// adoptOrphans fails: without a subreaper, what a charm detaches could not be found again.
func adoptOrphans() error { return errors.New("running charms as processes needs Linux") }

// killChildren has nothing to do where no job can start.
func killChildren() {}
