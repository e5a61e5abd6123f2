package kube

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Annotate makes one annotation hold a value, on an object that the application
// need not own, such as a Pod of its Deployment. An empty namespace means the
// model's, and an object that has gone is no error.
//
// Juju labels whatever an application writes to as made by it, and may delete
// that with the application. So annotate nothing that should outlive it.
func (c *Client) Annotate(ctx context.Context, kind Kind, namespace, name, key, value string) error {
	live, err := c.find(ctx, kind, namespace, name)
	if err != nil || live == nil {
		return err
	}
	if now, ok := live.Annotations[key]; ok && now == value {
		return nil
	}
	if err = c.patchMeta(ctx, kind, live, metav1.ObjectMeta{Annotations: map[string]string{key: value}}); err == nil {
		c.changed("annotate " + kind.Name + " " + name)
	} else if !apierrors.IsNotFound(err) {
		return err
	}
	return nil
}
