package node

import (
	"context"
	"errors"
	"fmt"
	"maps"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// tokenSeconds is a week, so that a Pod's token needs no rotation.
const tokenSeconds = 7 * 24 * 60 * 60

// files is a volume's content, by relative path.
type files map[string]string

var errUnsupportedVolume = errors.New("the sandbox has only configMap, secret, projected, downwardAPI and emptyDir volumes")

// readVolume asks the API server rather than a cache, so that it sees every
// write made before the Pod was annotated. It returns nil for an emptyDir.
func (w *podWorker) readVolume(ctx context.Context, volume corev1.Volume) (files, error) {
	switch {
	case volume.EmptyDir != nil:
		return nil, nil
	case volume.ConfigMap != nil:
		return w.configMapFiles(ctx, volume.ConfigMap.Name, volume.ConfigMap.Items, volume.ConfigMap.Optional)
	case volume.Secret != nil:
		return w.secretFiles(ctx, volume.Secret.SecretName, volume.Secret.Items, volume.Secret.Optional)
	case volume.DownwardAPI != nil:
		return w.downwardFiles(volume.DownwardAPI.Items)
	case volume.Projected != nil:
		all := files{}
		for _, source := range volume.Projected.Sources {
			content, err := w.readProjection(ctx, source)
			if err != nil {
				return nil, err
			}
			maps.Copy(all, content)
		}
		return all, nil
	}
	return nil, errUnsupportedVolume
}

func (w *podWorker) readProjection(ctx context.Context, source corev1.VolumeProjection) (files, error) {
	switch {
	case source.ConfigMap != nil:
		return w.configMapFiles(ctx, source.ConfigMap.Name, source.ConfigMap.Items, source.ConfigMap.Optional)
	case source.Secret != nil:
		return w.secretFiles(ctx, source.Secret.Name, source.Secret.Items, source.Secret.Optional)
	case source.DownwardAPI != nil:
		return w.downwardFiles(source.DownwardAPI.Items)
	case source.ServiceAccountToken != nil:
		token, err := w.token(ctx, source.ServiceAccountToken.Audience)
		return files{source.ServiceAccountToken.Path: token}, err
	}
	return nil, errUnsupportedVolume
}

func (w *podWorker) configMapFiles(ctx context.Context, name string, items []corev1.KeyToPath, optional *bool) (files, error) {
	configMap, err := w.client.CoreV1().ConfigMaps(w.pod.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return absent(err, optional)
	}
	content := textFiles(configMap.BinaryData)
	maps.Copy(content, configMap.Data)
	return content.pick(items, optional)
}

func (w *podWorker) secretFiles(ctx context.Context, name string, items []corev1.KeyToPath, optional *bool) (files, error) {
	secret, err := w.client.CoreV1().Secrets(w.pod.Namespace).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return absent(err, optional)
	}
	return textFiles(secret.Data).pick(items, optional)
}

func (w *podWorker) downwardFiles(items []corev1.DownwardAPIVolumeFile) (files, error) {
	content := files{}
	for _, item := range items {
		if item.FieldRef == nil {
			continue // A resource limit, of which there are none.
		}
		value, err := w.field(item.FieldRef.FieldPath)
		if err != nil {
			return nil, err
		}
		content[item.Path] = value
	}
	return content, nil
}

func (w *podWorker) token(ctx context.Context, audience string) (string, error) {
	if token, ok := w.volumes.tokens[audience]; ok {
		return token, nil
	}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(tokenSeconds))}}
	if audience != "" {
		request.Spec.Audiences = []string{audience}
	}
	accounts := w.client.CoreV1().ServiceAccounts(w.pod.Namespace)
	granted, err := accounts.CreateToken(ctx, w.pod.Spec.ServiceAccountName, request, metav1.CreateOptions{})
	if err != nil {
		return "", err
	}
	w.volumes.tokens[audience] = granted.Status.Token
	return granted.Status.Token, nil
}

func absent(err error, optional *bool) (files, error) {
	if apierrors.IsNotFound(err) && optional != nil && *optional {
		return files{}, nil
	}
	return nil, err
}

func textFiles(data map[string][]byte) files {
	content := files{}
	for key, value := range data {
		content[key] = string(value)
	}
	return content
}

// pick keeps and renames the keys that items lists, or all of them when it lists none.
func (f files) pick(items []corev1.KeyToPath, optional *bool) (files, error) {
	if len(items) == 0 {
		return f, nil
	}
	picked := files{}
	for _, item := range items {
		if value, ok := f[item.Key]; ok {
			picked[item.Path] = value
		} else if optional == nil || !*optional {
			return nil, fmt.Errorf("references non-existent key: %s", item.Key)
		}
	}
	return picked, nil
}
