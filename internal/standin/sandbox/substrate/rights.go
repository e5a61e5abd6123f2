package substrate

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// trustDelay lets config-changed run before the rights change, as it can under Juju.
const trustDelay = 1500 * time.Millisecond

// SetTrust implements [sim.Substrate].
func (s *Substrate) SetTrust(_ context.Context, app string, trust bool) error {
	s.queue.add(trustDelay, func(ctx context.Context) error { return s.writeRoles(ctx, app, trust) })
	return nil
}

func (s *Substrate) createAccount(ctx context.Context, app string, trust bool) error {
	account := &corev1.ServiceAccount{ObjectMeta: meta(app, app)}
	if _, err := s.cluster.Client.CoreV1().ServiceAccounts(s.Model).Create(ctx, account, metav1.CreateOptions{}); err != nil {
		return err
	}
	if err := s.writeRoles(ctx, app, trust); err != nil {
		return err
	}
	rbac := s.cluster.Client.RbacV1()
	subjects := []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: s.Model, Name: app}}
	_, err := rbac.RoleBindings(s.Model).Create(ctx, &rbacv1.RoleBinding{
		ObjectMeta: meta(app, app), Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "Role", Name: app},
	}, metav1.CreateOptions{})
	if err != nil {
		return err
	}
	name := s.clusterName(app)
	_, err = rbac.ClusterRoleBindings().Create(ctx, &rbacv1.ClusterRoleBinding{
		ObjectMeta: meta(name, app), Subjects: subjects, RoleRef: rbacv1.RoleRef{Kind: "ClusterRole", Name: name},
	}, metav1.CreateOptions{})
	return err
}

// writeRoles creates or rewrites the roles: for these two kinds an update does both.
func (s *Substrate) writeRoles(ctx context.Context, app string, trust bool) error {
	core := []string{corev1.GroupName}
	role := &rbacv1.Role{ObjectMeta: meta(app, app), Rules: []rbacv1.PolicyRule{
		{APIGroups: core, Resources: []string{"namespaces"}, ResourceNames: []string{s.Model}, Verbs: []string{"get", "list"}},
		{APIGroups: core, Resources: []string{"pods", "services"}, Verbs: []string{"get", "list", "patch"}},
		{APIGroups: core, Resources: []string{"pods/exec"}, Verbs: []string{"create"}},
	}}
	clusterRole := &rbacv1.ClusterRole{ObjectMeta: meta(s.clusterName(app), app), Rules: []rbacv1.PolicyRule{
		{APIGroups: core, Resources: []string{"namespaces"}, Verbs: []string{"get", "list"}},
	}}
	if trust {
		all := []string{"*"}
		role.Rules = []rbacv1.PolicyRule{{APIGroups: all, Resources: all, Verbs: all}}
		clusterRole.Rules = role.Rules
	}
	rbac := s.cluster.Client.RbacV1()
	if _, err := rbac.ClusterRoles().Update(ctx, clusterRole, metav1.UpdateOptions{}); err != nil {
		return err
	}
	_, err := rbac.Roles(s.Model).Update(ctx, role, metav1.UpdateOptions{})
	return err
}

// clusterName names an application's cluster-scoped objects.
func (s *Substrate) clusterName(app string) string { return s.Model + "-" + app }
