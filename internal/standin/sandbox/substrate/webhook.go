package substrate

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"strings"

	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/cert"
	"k8s.io/klog/v2"
)

const (
	createdByLabel = "app.juju.is/created-by"
	optOutLabel    = "model.juju.is/disable-webhook"
)

// createdLabels are what the webhook puts on every object that app creates or updates.
func (s *Substrate) createdLabels(app string) map[string]string {
	labels := s.modelLabels()
	labels[createdByLabel] = app
	return labels
}

func (s *Substrate) accountPrefix() string { return "system:serviceaccount:" + s.Model + ":" }

func (s *Substrate) startWebhook(ctx context.Context) error {
	host := s.cluster.Network.ControlPlane.String()
	chain, key, err := cert.GenerateSelfSignedCertKey(host, nil, nil)
	if err != nil {
		return err
	}
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return err
	}
	listener, err := tls.Listen("tcp", net.JoinHostPort(host, "0"), &tls.Config{Certificates: []tls.Certificate{pair}})
	if err != nil {
		return err
	}
	server := &http.Server{Handler: http.HandlerFunc(s.serveReview), ErrorLog: klog.NewStandardLogger("WARNING")}
	go func() { _ = server.Serve(listener) }() // It returns when the server is closed.
	context.AfterFunc(ctx, func() { server.Close() })

	all := []string{"*"}
	_, err = s.cluster.Client.AdmissionregistrationV1().MutatingWebhookConfigurations().Create(ctx, &registrationv1.MutatingWebhookConfiguration{
		ObjectMeta: metav1.ObjectMeta{Name: "juju-model-admission-" + s.Model, Labels: s.modelLabels()},
		Webhooks: []registrationv1.MutatingWebhook{{
			Name:         "admission.juju.is",
			ClientConfig: registrationv1.WebhookClientConfig{URL: new("https://" + listener.Addr().String()), CABundle: chain},
			Rules: []registrationv1.RuleWithOperations{{
				Operations: []registrationv1.OperationType{registrationv1.Create, registrationv1.Update},
				Rule:       registrationv1.Rule{APIGroups: all, APIVersions: all, Resources: all},
			}},
			NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: s.Model}},
			ObjectSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
				{Key: optOutLabel, Operator: metav1.LabelSelectorOpDoesNotExist},
			}},
			MatchConditions: []registrationv1.MatchCondition{
				{Name: "from-the-model", Expression: fmt.Sprintf("request.userInfo.username.startsWith(%q)", s.accountPrefix())},
				// A review is not stored, and is refused if it has labels.
				{Name: "not-a-review", Expression: `!(request.kind.group in ["authorization.k8s.io", "authentication.k8s.io"])`},
			},
			FailurePolicy:           new(registrationv1.Ignore),
			SideEffects:             new(registrationv1.SideEffectClassNone),
			AdmissionReviewVersions: []string{"v1"},
		}},
	}, metav1.CreateOptions{})
	return err
}

func (s *Substrate) serveReview(w http.ResponseWriter, r *http.Request) {
	var review admissionv1.AdmissionReview
	if err := json.NewDecoder(r.Body).Decode(&review); err != nil || review.Request == nil {
		http.Error(w, "cannot read the AdmissionReview", http.StatusBadRequest)
		return
	}
	patch, err := s.labelPatch(review.Request)
	if err != nil {
		http.Error(w, "cannot label the object: "+err.Error(), http.StatusBadRequest)
		return
	}
	review.Request, review.Response = nil, &admissionv1.AdmissionResponse{UID: review.Request.UID, Allowed: true}
	if patch != nil {
		review.Response.Patch, review.Response.PatchType = patch, new(admissionv1.PatchTypeJSONPatch)
	}
	w.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(w).Encode(review); err != nil {
		klog.ErrorS(err, "cannot answer an AdmissionReview")
	}
}

// labelPatch returns nil unless the request comes from an application.
func (s *Substrate) labelPatch(request *admissionv1.AdmissionRequest) ([]byte, error) {
	app := strings.TrimPrefix(request.UserInfo.Username, s.accountPrefix())
	s.mu.Lock()
	known := s.apps[app]
	s.mu.Unlock()
	if !known {
		return nil, nil
	}
	var object metav1.PartialObjectMetadata
	if err := json.Unmarshal(request.Object.Raw, &object); err != nil {
		return nil, err
	}
	labels := map[string]string{}
	maps.Copy(labels, object.Labels)
	maps.Copy(labels, s.createdLabels(app))
	type operation struct {
		Op    string            `json:"op"`
		Path  string            `json:"path"`
		Value map[string]string `json:"value"`
	}
	return json.Marshal([]operation{{Op: "add", Path: "/metadata/labels", Value: labels}})
}
