package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"

	"github.com/lintel/lintel/internal/standin/programs"
)

var crdResource = schema.GroupVersionResource{Group: "apiextensions.k8s.io", Version: "v1", Resource: "customresourcedefinitions"}

// installCRDs applies the CustomResourceDefinitions in the files that match a pattern, and waits until they are served.
func (c *Cluster) installCRDs(ctx context.Context, pattern string) error {
	crds, err := readCRDs(pattern)
	if err != nil {
		return fmt.Errorf("cannot read the CRDs in %s: %w", pattern, err)
	}
	client, err := dynamic.NewForConfig(c.Config)
	if err != nil {
		return fmt.Errorf("cannot connect to the API server: %w", err)
	}
	for _, crd := range crds {
		if _, err := client.Resource(crdResource).Apply(ctx, crd.GetName(), crd, metav1.ApplyOptions{FieldManager: "lintel-sandbox", Force: true}); err != nil {
			return fmt.Errorf("cannot install the CRD %s: %w", crd.GetName(), err)
		}
	}
	return c.await(ctx, programs.APIServer, func(context.Context) error {
		_, lists, err := c.Client.Discovery().ServerGroupsAndResources()
		var served []string
		for _, list := range lists {
			for _, resource := range list.APIResources {
				served = append(served, resource.Name+"."+schema.FromAPIVersionAndKind(list.GroupVersion, "").Group)
			}
		}
		for _, crd := range crds {
			if !slices.Contains(served, crd.GetName()) {
				return errors.Join(fmt.Errorf("%s is not served", crd.GetName()), err)
			}
		}
		return nil
	})
}

// readCRDs leaves out objects of other kinds.
func readCRDs(pattern string) (crds []*unstructured.Unstructured, _ error) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		for decoder := yaml.NewYAMLToJSONDecoder(bytes.NewReader(text)); err == nil; {
			object := &unstructured.Unstructured{}
			if err = decoder.Decode(&object.Object); object.GetKind() == "CustomResourceDefinition" {
				crds = append(crds, object)
			}
		}
		if !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	if len(crds) == 0 {
		return nil, errors.New("there is none")
	}
	return crds, nil
}
