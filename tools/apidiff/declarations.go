package main

import (
	"fmt"
	"go/format"
	"go/types"
	"maps"
	"path"
	"slices"
	"strings"
)

// declarations returns a package's exported names as Go source without bodies.
func declarations(pkg *types.Package) (string, error) {
	p := &printer{pkg: pkg, imports: map[string]string{}}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			p.declare(object)
		}
	}
	head := "package " + pkg.Name() + "\n\n"
	for _, imported := range slices.Sorted(maps.Keys(p.imports)) {
		if isInternal(imported) {
			return "", fmt.Errorf("cannot record %s: an exported name mentions %s, which its users cannot import", pkg.Path(), imported)
		}
		alias := p.imports[imported]
		if alias == path.Base(imported) {
			alias = ""
		}
		head += fmt.Sprintf("import %s %q\n", alias, imported)
	}
	text, err := format.Source([]byte(head + p.String()))
	if err != nil {
		return "", fmt.Errorf("cannot record %s: %w", pkg.Path(), err)
	}
	return string(text), nil
}

type printer struct {
	strings.Builder
	pkg     *types.Package
	imports map[string]string // names by import path
}

func (p *printer) qualify(other *types.Package) string {
	if other == p.pkg {
		return ""
	}
	name := other.Name()
	if name == "v1" { // each group of Kubernetes has one
		name = path.Base(path.Dir(other.Path())) + name
	}
	p.imports[other.Path()] = name
	return name
}

func (p *printer) text(t types.Type) string { return types.TypeString(t, p.qualify) }

// signature leaves out the names of results, which the compiler sometimes invents.
func (p *printer) signature(f *types.Func) string {
	s, name := f.Signature(), f.Name()
	var generic, results []string
	for param := range s.TypeParams().TypeParams() {
		generic = append(generic, p.text(param)+" "+p.text(param.Constraint()))
	}
	if len(generic) > 0 {
		name += "[" + strings.Join(generic, ", ") + "]"
	}
	for result := range s.Results().Variables() {
		results = append(results, p.text(result.Type()))
	}
	params := p.text(types.NewSignatureType(nil, nil, nil, s.Params(), nil, s.Variadic()))
	return name + strings.TrimPrefix(params, "func") + " (" + strings.Join(results, ", ") + ")"
}

func (p *printer) declare(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		kind := p.text(object.Type())
		if strings.HasPrefix(kind, "untyped ") {
			kind = ""
		}
		fmt.Fprintf(p, "const %s %s = %s\n", object.Name(), kind, object.Val().ExactString())
	case *types.TypeName:
		if named, ok := object.Type().(*types.Named); ok {
			p.named(named)
			return
		}
		fmt.Fprintf(p, "type %s = %s\n", object.Name(), p.text(types.Unalias(object.Type())))
	case *types.Func:
		body := ""
		if object.Signature().TypeParams().Len() > 0 {
			body = "{}" // a generic function must have one
		}
		fmt.Fprintln(p, "func", p.signature(object), body)
	default:
		fmt.Fprintf(p, "var %s %s\n", object.Name(), p.text(object.Type()))
	}
}

func (p *printer) named(t *types.Named) {
	fmt.Fprintf(p, "\ntype %s ", p.text(t))
	switch under := t.Underlying().(type) {
	case *types.Struct:
		p.fields(under)
	case *types.Interface:
		p.WriteString("interface {\n")
		for method := range under.Methods() {
			fmt.Fprintln(p, p.signature(method))
		}
		p.WriteString("}\n")
	default:
		fmt.Fprintln(p, p.text(under))
	}
	for _, method := range slices.SortedFunc(t.Methods(), func(a, b *types.Func) int { return strings.Compare(a.Name(), b.Name()) }) {
		if method.Exported() {
			fmt.Fprintf(p, "func (%s) %s\n", p.text(method.Signature().Recv().Type()), p.signature(method))
		}
	}
	p.WriteString("\n")
}

// fields writes one blank field for all the unexported ones, which keeps
// whether the struct can be compared.
func (p *printer) fields(s *types.Struct) {
	p.WriteString("struct {\n")
	hidden := ""
	for i := range s.NumFields() {
		field := s.Field(i)
		switch {
		case !field.Exported() && types.Comparable(s):
			hidden = "_ struct{}\n"
		case !field.Exported():
			hidden = "_ func()\n"
		case field.Embedded():
			fmt.Fprintln(p, p.text(field.Type()))
		case s.Tag(i) != "":
			fmt.Fprintf(p, "%s %s `%s`\n", field.Name(), p.text(field.Type()), s.Tag(i))
		default:
			fmt.Fprintln(p, field.Name(), p.text(field.Type()))
		}
	}
	p.WriteString(hidden + "}\n")
}
