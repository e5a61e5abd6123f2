package tlscertificates

import (
	"crypto"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// The errors in this file complete a sentence about the text that was read, and
// never repeat any of it.

const (
	certificateLabel = "CERTIFICATE"
	requestLabel     = "CERTIFICATE REQUEST"
	keyLabel         = "PRIVATE KEY"
	beginMarker      = "-----BEGIN "
)

var pemBlock = regexp.MustCompile(`(?s)^([A-Z0-9 ]+)-----(.*?)-----END `)

// decodePEM returns the contents of the blocks whose label ends as given. Unlike package pem
// it accepts any whitespace, and fails on a damaged block instead of skipping it, which would
// silently shorten a chain.
func decodePEM(text, label string) ([][]byte, error) {
	parts := strings.Split(text, beginMarker)[1:]
	if len(parts) == 0 {
		if inner, _ := decodeBase64(text); strings.Contains(string(inner), beginMarker) {
			return nil, errors.New("is wrapped in base64; give plain PEM")
		}
		return nil, errors.New("is not PEM")
	}
	var blocks [][]byte
	for _, part := range parts {
		if name, _, _ := strings.Cut(part, "-----"); !strings.HasSuffix(name, label) {
			continue
		}
		match := pemBlock.FindStringSubmatch(part)
		if match == nil {
			return nil, errors.New("is cut short: it lacks an END line")
		}
		if strings.HasPrefix(match[1], "ENCRYPTED") || strings.Contains(match[2], "Proc-Type:") {
			return nil, errors.New("is encrypted; decrypt it with openssl pkey")
		}
		der, err := decodeBase64(match[2])
		if err != nil {
			return nil, errors.New("has a damaged PEM block")
		}
		blocks = append(blocks, der)
	}
	if len(blocks) == 0 {
		return nil, fmt.Errorf("has no %s block", label)
	}
	return blocks, nil
}

func decodeBase64(text string) ([]byte, error) {
	return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
}

func encodePEM(label string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der}))
}

// encodeCSR leaves out the final newline: a v3 provider deletes the certificate
// for a request that has one.
func encodeCSR(der []byte) string { return strings.TrimSpace(encodePEM(requestLabel, der)) }

func parseCSR(text string) (*x509.CertificateRequest, error) {
	blocks, err := decodePEM(text, requestLabel)
	if err != nil {
		return nil, fmt.Errorf("it %w", err)
	}
	return x509.ParseCertificateRequest(blocks[0])
}

func parseCertificates(text string) ([]*x509.Certificate, error) {
	blocks, err := decodePEM(text, certificateLabel)
	if err != nil {
		return nil, err
	}
	var certs []*x509.Certificate
	for _, der := range blocks {
		cert, err := x509.ParseCertificate(der)
		if err != nil {
			return nil, errors.New("has a block that is not valid X.509")
		}
		if !slices.ContainsFunc(certs, cert.Equal) {
			certs = append(certs, cert)
		}
	}
	return certs, nil
}

func encodeCertificates(certs []*x509.Certificate) string {
	var text strings.Builder
	for _, cert := range certs {
		text.WriteString(encodePEM(certificateLabel, cert.Raw))
	}
	return text.String()
}

func parseKey(text string) (crypto.Signer, error) {
	blocks, err := decodePEM(text, keyLabel)
	if err != nil {
		return nil, err
	}
	if len(blocks) > 1 {
		return nil, errors.New("holds several keys; give only one")
	}
	if key, err := x509.ParsePKCS1PrivateKey(blocks[0]); err == nil {
		return key, nil
	}
	if key, err := x509.ParseECPrivateKey(blocks[0]); err == nil {
		return key, nil
	}
	key, _ := x509.ParsePKCS8PrivateKey(blocks[0])
	if signer, ok := key.(crypto.Signer); ok {
		return signer, nil
	}
	return nil, errors.New("is not an RSA, ECDSA or Ed25519 key in PKCS #1, PKCS #8 or SEC 1")
}

func encodeKey(key crypto.Signer) (string, error) {
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return "", fmt.Errorf("cannot encode the key: %w", err)
	}
	return encodePEM(keyLabel, der), nil
}
