package node

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

var (
	variableReference = regexp.MustCompile(`\$\$|\$\([^)]*\)`)
	metadataEntry     = regexp.MustCompile(`^metadata\.(labels|annotations)\['(.*)'\]$`)
)

// expand replaces $(NAME) where NAME is set, and $$ with $.
func expand(text string, env map[string]string) string {
	return variableReference.ReplaceAllStringFunc(text, func(reference string) string {
		if reference == "$$" {
			return "$"
		}
		if value, ok := env[reference[2:len(reference)-1]]; ok {
			return value
		}
		return reference
	})
}

func (w *podWorker) environment(ctx context.Context, spec corev1.Container) (map[string]string, error) {
	ctx, cancel := context.WithTimeout(ctx, apiTimeout)
	defer cancel()
	env := map[string]string{}
	for _, variable := range spec.Env {
		value, ok, err := w.variable(ctx, variable, env)
		if err != nil {
			return nil, fmt.Errorf("cannot set %s: %w", variable.Name, err)
		}
		if ok {
			env[variable.Name] = value
		}
	}
	return env, nil
}

// variable returns false for one whose optional source is missing.
func (w *podWorker) variable(ctx context.Context, variable corev1.EnvVar, earlier map[string]string) (string, bool, error) {
	var content files
	var err error
	switch from := variable.ValueFrom; {
	case from == nil:
		return expand(variable.Value, earlier), true, nil
	case from.FieldRef != nil:
		value, err := w.field(from.FieldRef.FieldPath)
		return value, true, err
	case from.ConfigMapKeyRef != nil:
		ref := from.ConfigMapKeyRef
		content, err = w.configMapFiles(ctx, ref.Name, []corev1.KeyToPath{{Key: ref.Key, Path: variable.Name}}, ref.Optional)
	case from.SecretKeyRef != nil:
		ref := from.SecretKeyRef
		content, err = w.secretFiles(ctx, ref.Name, []corev1.KeyToPath{{Key: ref.Key, Path: variable.Name}}, ref.Optional)
	case from.ResourceFieldRef != nil:
		return "", false, nil // There are no limits to report.
	default:
		err = errors.New("the sandbox does not have this kind of source")
	}
	value, ok := content[variable.Name]
	return value, ok, err
}

// field is the downward API.
func (w *podWorker) field(path string) (string, error) {
	if match := metadataEntry.FindStringSubmatch(path); match != nil {
		if match[1] == "labels" {
			return w.pod.Labels[match[2]], nil
		}
		return w.pod.Annotations[match[2]], nil
	}
	value, ok := map[string]string{
		"metadata.name":           w.pod.Name,
		"metadata.namespace":      w.pod.Namespace,
		"metadata.uid":            string(w.pod.UID),
		"metadata.labels":         formatEntries(w.pod.Labels),
		"metadata.annotations":    formatEntries(w.pod.Annotations),
		"spec.nodeName":           w.pod.Spec.NodeName,
		"spec.serviceAccountName": w.pod.Spec.ServiceAccountName,
		"status.podIP":            w.ip.String(),
		"status.podIPs":           w.ip.String(),
		"status.hostIP":           w.hostIP.String(),
		"status.hostIPs":          w.hostIP.String(),
	}[path]
	if !ok {
		return "", fmt.Errorf("the sandbox does not have the field %s", path)
	}
	return value, nil
}

func formatEntries(entries map[string]string) string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		lines = append(lines, fmt.Sprintf("%s=%q", key, entries[key]))
	}
	return strings.Join(lines, "\n")
}
