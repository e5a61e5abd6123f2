package tests

import (
	"encoding/json"
	"fmt"

	"github.com/lintel/lintel/internal/standin/sim"
)

// history returns every hook, action and command that has run in the story's sandbox.
func (s *story) history() ([]sim.Run, error) {
	out, err := s.run(lintelPath(), "sandbox", "history", "--json")
	if err != nil {
		return nil, err
	}
	var runs []sim.Run
	if err := json.Unmarshal([]byte(out), &runs); err != nil {
		return nil, fmt.Errorf("cannot read the hook history: %w", err)
	}
	return runs, nil
}

func failedHook(run sim.Run) bool {
	return run.Kind == sim.KindHook && (run.Code != 0 || run.Error != "")
}
