package generate

// The budgets, in values made. A real CRD needs a few hundred at most, while nested lists with a least
// length multiply. Past a budget, an object gets what its columns read and no more.
const (
	objectBudget  = 3000
	versionBudget = 10 * objectBudget
)

// builder makes objects within a budget.
type builder struct {
	// left is what the current object may still spend, and total what all of them may.
	left, total int
	// known may be nil.
	known Known
}

func newBuilder() *builder { return &builder{left: objectBudget, total: versionBudget} }

// spend reports whether there was room for the cost.
func (b *builder) spend(cost int) bool {
	b.left -= cost
	b.total -= cost
	return !b.exhausted()
}

func (b *builder) exhausted() bool { return b.left < 0 || b.total < 0 }
