// Package private holds plumbing that several of Parlor's top-level folders share.
// It would be internal if Go allowed that here. Nothing under it is promised to
// other programs.
package private
