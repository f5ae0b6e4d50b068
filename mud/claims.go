package mud

import "fmt"

// claims records which module owns each name of each kind.
type claims map[[2]string]Module

// claim gives a name to the first module that wants it, and to no other.
func (c claims) claim(kind, name string, m Module) error {
	if owner, taken := c[[2]string{kind, name}]; taken {
		return clash(kind, name, owner, m)
	}
	c[[2]string{kind, name}] = m
	return nil
}

// contest is claim for commands and settings. There a host's own module wins over
// one that Parlor ships, so that no release can take a name from a host.
func (c claims) contest(kind, name string, m Module) (won bool, err error) {
	owner, taken := c[[2]string{kind, name}]
	switch {
	case taken && owner.Stock == m.Stock:
		return false, clash(kind, name, owner, m)
	case taken && m.Stock:
		return false, nil
	}
	c[[2]string{kind, name}] = m
	return true, nil
}

func clash(kind, name string, first, second Module) error {
	return fmt.Errorf("the %s %q is claimed by both %s and %s", kind, name, first.describe(), second.describe())
}
