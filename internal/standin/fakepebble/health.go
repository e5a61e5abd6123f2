package fakepebble

import (
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/canonical/pebble/client"
)

// SetCheck decides whether a check passes, as all do at first. It raises no
// hook, and restarts no service.
func (s *Server) SetCheck(name string, passing bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.failing[name] = !passing
}

func (s *Server) getChecks(w http.ResponseWriter, r *http.Request) error {
	if err := onlyQuery(r); err != nil {
		return err
	}
	infos := []client.CheckInfo{}
	for _, name := range slices.Sorted(maps.Keys(s.plan.Checks)) {
		check := s.plan.Checks[name]
		info := client.CheckInfo{Name: name, Level: client.CheckLevel(check.Level), Status: client.CheckStatusUp, Threshold: check.Threshold}
		if s.failing[name] {
			info.Status, info.Failures = client.CheckStatusDown, check.Threshold
		}
		infos = append(infos, info)
	}
	return answer(w, infos)
}

// Notify records a custom notice, as pebble notify does, and returns its ID. It raises no hook.
func (s *Server) Notify(key string, data map[string]string) (id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now().UTC()
	notice := &client.Notice{ID: strconv.Itoa(len(s.notices) + 1), Type: client.CustomNotice, Key: key, FirstOccurred: now}
	if i := slices.IndexFunc(s.notices, func(n *client.Notice) bool { return n.Key == key }); i >= 0 {
		notice = s.notices[i]
		s.notices = slices.Delete(s.notices, i, i+1)
	}
	notice.LastOccurred, notice.LastRepeated, notice.LastData = now, now, maps.Clone(data)
	notice.Occurrences++
	s.notices = append(s.notices, notice)
	return notice.ID
}

func (s *Server) getNotices(w http.ResponseWriter, r *http.Request) error {
	if err := onlyQuery(r, "types", "users"); err != nil {
		return err
	}
	if r.FormValue("types") != string(client.CustomNotice) {
		return unsupported("a notice that is not custom")
	}
	return answer(w, s.notices)
}
