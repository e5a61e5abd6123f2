package kube

import (
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Conflict is a declared field that something else keeps changing.
type Conflict struct {
	// Object is as in "Deployment web", and Field as in "spec.replicas".
	Object, Field string
	// Webhook means that admission control changes the field in every write, so applying cannot help.
	Webhook bool
	// Manager is the field manager that last wrote the field. It is empty for a webhook, and if the field was removed.
	Manager string
}

const (
	// repairsAnnotation counts the repairs of one field, as "COUNT TIME FIELD".
	repairsAnnotation = "lintel.dev/repairs"
	// A field is in conflict once it has been repaired maxRepairs times, each within repairWindow of the last.
	maxRepairs   = 3
	repairWindow = 10 * time.Minute
	// repairPause is how long it is then left alone.
	repairPause = time.Hour
)

// needsRepair is for a set that has OnConflict, and a live object to which m has been applied before.
// If it returns true for a field that someone has changed, it has counted the repair in m.
func (c *Client) needsRepair(ctx context.Context, set Set, m *manifest, live *stored) (bool, error) {
	content := live.content()
	changed, owned := missingFrom(content, m.Object, ""), ownsAll(m, live, content)
	if owned {
		changed = slices.DeleteFunc(changed, adjustedByPolicy)
	}
	if len(changed) == 0 && owned {
		return false, nil
	}
	// A webhook's changes leave no trace in managedFields, so only a dry run tells them from a controller's.
	dry := *c
	dry.planning, dry.listings = true, nil
	trial, err := dry.write(ctx, m, live)
	if c.unreachable = dry.unreachable; err != nil {
		return false, err
	}
	// The second part finds what has been added to an atomic list or map, which applying takes away again.
	repaired := slices.Concat(changed, differingFields(live, trial))
	rewritten := changedFields(m, trial)
	at := slices.IndexFunc(repaired, func(field string) bool {
		return !slices.ContainsFunc(rewritten, func(other string) bool { return strings.HasPrefix(other+".", field+".") })
	})
	if at < 0 {
		reportRewrite(set, m, live)
		return len(changed) == 0, nil // if only the ownership differs, it is taken back
	}

	field, now := repaired[at], c.now()
	next, paused := readRepairs(live).next(field, now)
	if paused && !set.OnConflict(Conflict{Object: m.String(), Field: field, Manager: live.lastManagerOf(field)}) {
		return false, nil
	}
	m.setMetadata("annotations", repairsAnnotation, next.String())
	return true, nil
}

// reportRewrite reports a field that the server has stored otherwise than it was applied.
func reportRewrite(set Set, m *manifest, applied *stored) {
	if changed := slices.DeleteFunc(changedFields(m, applied), adjustedByPolicy); len(changed) > 0 {
		set.OnConflict(Conflict{Object: m.String(), Field: changed[0], Webhook: true})
	}
}

// adjustedByPolicy reports whether it is usual for a cluster to rewrite the field, as it
// is for a pod's images, resources and placement, but not for what its programs are told.
func adjustedByPolicy(field string) bool {
	name, ofContainer := strings.CutPrefix(field, "spec.template.spec.containers.")
	name, _, _ = strings.Cut(name, ".")
	instructsProgram := ofContainer && (name == "command" || name == "args" || name == "env")
	return strings.HasPrefix(field, "spec.template.spec.") && !instructsProgram
}

// repairs is what [repairsAnnotation] holds.
type repairs struct {
	count int
	last  time.Time
	field string
}

func (r repairs) String() string { return fmt.Sprintf("%d %d %s", r.count, r.last.Unix(), r.field) }

func readRepairs(live *stored) (r repairs) {
	var seconds int64
	_, _ = fmt.Sscan(live.Annotations[repairsAnnotation], &r.count, &seconds, &r.field) // without one, the count starts afresh
	r.last = time.Unix(seconds, 0)
	return r
}

// next returns the count with one more repair of the field, and whether that should wait.
func (r repairs) next(field string, now time.Time) (_ repairs, paused bool) {
	since, inConflict := now.Sub(r.last).Abs(), r.count >= maxRepairs
	continues := since < repairWindow || inConflict && since < repairPause+repairWindow
	if field != r.field || !continues {
		return repairs{1, now, field}, false
	}
	return repairs{r.count + 1, now, field}, inConflict && since < repairPause
}

// lastManagerOf returns the other manager that last wrote a field, or "".
func (o *stored) lastManagerOf(field string) string {
	var last metav1.ManagedFieldsEntry
	for _, entry := range o.ManagedFields {
		fields, err := decodeFields(entry)
		if err != nil || isOurs(entry) || entry.Time.Before(last.Time) {
			continue
		}
		for path := range fields.Leaves().All() {
			var names []string
			for _, element := range path {
				if element.FieldName != nil {
					names = append(names, *element.FieldName)
				}
			}
			// A leaf may be an atomic map or list that holds the field.
			if owned := strings.Join(names, ".") + "."; strings.HasPrefix(owned, field+".") || strings.HasPrefix(field+".", owned) {
				last = entry
			}
		}
	}
	return last.Manager
}

// changedFields returns the paths, without list indexes, at which the object lacks what m declares. It may have more.
func changedFields(m *manifest, object *stored) []string {
	return missingFrom(object.content(), m.Object, "")
}

func missingFrom(actual, wanted any, path string) (paths []string) {
	switch wanted := wanted.(type) {
	case map[string]any:
		actual, _ := actual.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(wanted)) {
			paths = append(paths, missingFrom(actual[name], wanted[name], strings.TrimPrefix(path+"."+name, "."))...)
		}
	case []any:
		actual, _ := actual.([]any)
		for _, item := range wanted {
			if _, isObject := item.(map[string]any); !isObject {
				if !reflect.DeepEqual(actual, wanted) {
					return []string{path}
				}
				return nil
			}
		}
		for i, item := range wanted {
			paths = append(paths, missingFromList(actual, item, i, path)...)
		}
	default:
		omitted := actual == nil && reflect.ValueOf(wanted).IsZero()
		if !omitted && actual != wanted {
			return []string{path}
		}
	}
	return paths
}

// missingFromList compares an item with the one of its name or, if it has none, with each, starting at its own index.
func missingFromList(actual []any, wanted any, index int, path string) []string {
	name := wanted.(map[string]any)["name"]
	for i := range actual {
		item, _ := actual[(index+i)%len(actual)].(map[string]any)
		if !reflect.DeepEqual(item["name"], name) {
			continue
		}
		if paths := missingFrom(item, wanted, path); name != nil || len(paths) == 0 {
			return paths
		}
	}
	return []string{path}
}
