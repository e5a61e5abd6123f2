package jujucli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/lintel/lintel/internal/standin/sim"
)

// secretDetails is a secret as JSON or YAML.
type secretDetails struct {
	Revision    int            `json:"revision"`
	Expires     time.Time      `json:"expires,omitzero"`
	Rotation    string         `json:"rotation,omitempty"`
	Owner       string         `json:"owner"`
	Description string         `json:"description,omitempty"`
	Name        string         `json:"name,omitempty"`
	Label       string         `json:"label,omitempty"`
	Created     time.Time      `json:"created"`
	Updated     time.Time      `json:"updated"`
	Content     any            `json:"content,omitempty"`
	Access      []secretAccess `json:"access,omitempty"`
}

type secretAccess struct {
	Target string `json:"target"`
	Role   string `json:"role"`
}

func (s Session) addSecret() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "add-secret NAME [KEY[#base64|#file]=VALUE...]",
		Short:   "Add a secret and print its URI",
		Example: "  juju add-secret tls tls-crt#file=cert.pem tls-key#file=key.pem",
		Args:    cobra.MinimumNArgs(1),
	}
	info := cmd.Flags().String("info", "", "a description")
	file := cmd.Flags().String("file", "", "a YAML file of keys and values")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		content, err := s.secretContent(*file, args[1:])
		if err != nil {
			return err
		}
		uri, err := s.Model.AddSecret(sim.SecretArgs{Name: args[0], Description: *info, Content: content})
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), uri)
		return err
	}
	return cmd
}

func (s Session) updateSecret() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "update-secret SECRET [KEY[#base64|#file]=VALUE...]",
		Short:   "Replace a secret's content, or change its name or description",
		Example: "  juju update-secret tls tls-crt#file=cert.pem tls-key#file=key.pem",
		Args:    cobra.MinimumNArgs(1),
	}
	var update sim.SecretArgs
	cmd.Flags().StringVar(&update.Name, "name", "", "a new name")
	cmd.Flags().StringVar(&update.Description, "info", "", "a new description")
	cmd.Flags().BoolVar(&update.AutoPrune, "auto-prune", false, "remove revisions that nothing tracks")
	file := cmd.Flags().String("file", "", "a YAML file of keys and values")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if update.Content, err = s.secretContent(*file, args[1:]); err != nil {
			return err
		}
		return s.Model.UpdateSecret(args[0], update)
	}
	return cmd
}

func (s Session) secretContent(file string, args []string) (map[string]string, error) {
	content := map[string]string{}
	for i, arg := range args {
		key, value, ok := strings.Cut(arg, "=")
		if !ok {
			// The argument itself may be the secret.
			return nil, fmt.Errorf("cannot read content argument %d: write it as key=value", i+1)
		}
		if key, ok = strings.CutSuffix(key, "#file"); ok {
			data, err := s.readFile(value)
			if err != nil {
				return nil, err
			}
			value = string(data)
		}
		content[key] = value
	}
	if file != "" {
		return content, s.readYAML(file, &content)
	}
	return content, nil
}

func (s Session) grantSecret() *cobra.Command {
	return &cobra.Command{
		Use:     "grant-secret SECRET APPLICATION[,APPLICATION...]",
		Short:   "Let applications read a secret",
		Example: "  juju grant-secret tls edge",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			return s.Model.GrantSecret(args[0], strings.Split(args[1], ",")...)
		},
	}
}

func (s Session) revokeSecret() *cobra.Command {
	return &cobra.Command{
		Use:     "revoke-secret SECRET APPLICATION[,APPLICATION...]",
		Short:   "Stop applications from reading a secret",
		Example: "  juju revoke-secret tls edge",
		Args:    cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, args []string) error {
			return s.Model.RevokeSecret(args[0], strings.Split(args[1], ",")...)
		},
	}
}

func (s Session) removeSecret() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "remove-secret SECRET",
		Short:   "Remove a secret, or one revision of it",
		Example: "  juju remove-secret tls --revision 1",
		Args:    cobra.ExactArgs(1),
	}
	revision := cmd.Flags().Int("revision", 0, "remove only this revision")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return s.Model.RemoveSecret(args[0], *revision) }
	return cmd
}

func (s Session) secrets() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "secrets",
		Aliases: []string{"list-secrets"},
		Short:   "List the model's secrets",
		Example: "  juju secrets --format json",
		Args:    cobra.NoArgs,
	}
	format := formatFlag(cmd, "tabular")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		details := map[string]secretDetails{}
		t := table{{"ID", "Name", "Owner", "Rotation", "Revision", "Last updated"}}
		for _, secret := range s.Model.Secrets() {
			details[secret.ID] = describeSecret(secret)
			t.add(secret.ID, cmp.Or(secret.Name, "-"), secret.Owner, cmp.Or(secret.Rotation, "never"),
				strconv.Itoa(secret.Revision), secret.Updated.Format(time.DateTime))
		}
		if format.structured() {
			return format.write(cmd.OutOrStdout(), details)
		}
		_, err := fmt.Fprint(cmd.OutOrStdout(), t.render("Revision"))
		return err
	}
	return cmd
}

func (s Session) showSecret() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "show-secret SECRET",
		Short:   "Show a secret",
		Example: "  juju show-secret tls --reveal",
		Args:    cobra.ExactArgs(1),
	}
	format := formatFlag(cmd, "yaml")
	reveal := cmd.Flags().Bool("reveal", false, "include the content")
	revision := cmd.Flags().IntP("revision", "r", 0, "the revision to reveal, if not the newest")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		secret, err := s.Model.ShowSecret(args[0], *revision)
		if err != nil {
			return err
		}
		details := describeSecret(secret)
		if *reveal && format.name == "json" {
			// Juju nests the content in JSON only.
			details.Content = struct{ Data map[string]string }{secret.Content}
		} else if *reveal {
			details.Content = secret.Content
		}
		return format.write(cmd.OutOrStdout(), map[string]secretDetails{secret.ID: details})
	}
	return cmd
}

func describeSecret(secret sim.SecretInfo) secretDetails {
	details := secretDetails{
		Revision: secret.Revision, Expires: secret.Expires, Rotation: secret.Rotation, Owner: secret.Owner,
		Description: secret.Description, Name: secret.Name, Label: secret.Label,
		Created: secret.Created.Truncate(time.Second), Updated: secret.Updated.Truncate(time.Second),
	}
	for _, name := range secret.Access {
		target := "application-" + name
		if strings.Contains(name, "/") {
			target = unitTag(name)
		}
		details.Access = append(details.Access, secretAccess{Target: target, Role: "view"})
	}
	return details
}
