// Package convertors holds colvettest's verdicts on table convertors to what kubectl gets from a real server. It is a
// module of its own because it needs both colvettest and Kubernetes, and neither of those modules may require the other.
package convertors
