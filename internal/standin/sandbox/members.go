package sandbox

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"golang.org/x/sync/errgroup"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/lintel/lintel/internal/standin/cluster"
)

// memberLimit keeps a slip of the finger from using up the machine's memory.
const memberLimit = 10

func memberName(index int) string { return fmt.Sprintf("member-%d", index+1) }

// startClusters starts the model's cluster and every member at once. The first failure ends the rest.
func (s *Sandbox) startClusters(ctx context.Context, dir string, opts Options, progress io.Writer) (poolIP string, err error) {
	if opts.Members > 0 {
		fmt.Fprintln(progress, "Starting member clusters:", opts.Members)
	}
	group, ctx := errgroup.WithContext(ctx)
	s.members = make([]*cluster.Cluster, opts.Members)
	for i := range s.members {
		group.Go(func() (err error) {
			if s.members[i], err = cluster.Start(ctx, opts.everyCluster(filepath.Join(dir, memberName(i)))); err != nil {
				return fmt.Errorf("cannot start %s: %w", memberName(i), err)
			}
			return nil
		})
	}
	group.Go(func() (err error) {
		poolIP, err = s.startCluster(ctx, dir, opts, progress)
		return err
	})
	err = group.Wait()
	return poolIP, err
}

// everyCluster is what members have in common with the model's cluster.
func (o Options) everyCluster(dir string) cluster.Options {
	return cluster.Options{
		Dir: dir, Node: true, VolumeSyncPeriod: o.VolumeSyncPeriod, IstioCRDs: o.IstioCRDs, IngressController: o.IngressController,
		GatewayAPI: o.GatewayAPI, GatewayController: o.GatewayAPI != "",
	}
}

// exportMembers writes a kubeconfig with a context for each member, and adds their variables to Env.
func (s *Sandbox) exportMembers(path string) error {
	if len(s.members) == 0 {
		return nil
	}
	config := clientcmdapi.NewConfig()
	for i, member := range s.members {
		name, api := memberName(i), member.Config
		config.Clusters[name] = &clientcmdapi.Cluster{Server: api.Host, CertificateAuthorityData: api.CAData}
		config.AuthInfos[name] = &clientcmdapi.AuthInfo{ClientCertificateData: api.CertData, ClientKeyData: api.KeyData}
		config.Contexts[name] = &clientcmdapi.Context{Cluster: name, AuthInfo: name}
		s.Env[fmt.Sprintf("LINTEL_MEMBER_%d_NODE_IP", i+1)] = member.Network.Node.String()
		s.Env[fmt.Sprintf("LINTEL_MEMBER_%d_AUDIT_LOG", i+1)] = member.AuditLog
	}
	if err := clientcmd.WriteToFile(*config, path); err != nil {
		return fmt.Errorf("cannot write the members' kubeconfig: %w", err)
	}
	s.Env["LINTEL_MEMBERS"] = path
	return nil
}

// Member returns the member cluster of that name, or the model's own if name is empty.
func (s *Sandbox) Member(name string) (*cluster.Cluster, error) {
	if name == "" {
		return s.Cluster, nil
	}
	for i, member := range s.members {
		if memberName(i) == name {
			return member, nil
		}
	}
	if len(s.members) == 0 {
		return nil, fmt.Errorf("cannot find the member %q: the sandbox has none; start it with --members", name)
	}
	return nil, fmt.Errorf("cannot find the member %q: give a name from member-1 to member-%d", name, len(s.members))
}
