package observe

import (
	"context"
	"errors"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/colvet/colvet/internal/model"
	"github.com/colvet/colvet/internal/schema/tables"
)

const (
	// acceptTable is what kubectl get asks for, less its fallback to whole objects: those could be Secrets.
	acceptTable = "application/json;as=Table;v=v1;g=meta.k8s.io,application/json;as=Table;v=v1beta1;g=meta.k8s.io"
	pageSize    = 100
	// maxEmptyPages ends the paging of a server that keeps promising more and gives none.
	maxEmptyPages = 10
)

// ErrNoTable means that the server's answer is not a table.
var ErrNoTable = errors.New("the answer is not a Table")

// Query says which table to read.
type Query struct {
	Resource model.Resource
	Version  string
	// Namespace is "" for all.
	Namespace string
	// Include says how much of its object each row carries.
	Include metav1.IncludeObjectPolicy
	// Limit is the most rows to read, or 0 for all.
	Limit int
}

// Served is a table as the server gave it.
type Served struct {
	Columns []model.Column
	Rows    []Row
}

// Row is a served row.
type Row struct {
	Cells []string
	// Object is empty under IncludeNone.
	Object *unstructured.Unstructured
}

// Table reads a table, page by page.
func (c *Client) Table(ctx context.Context, q Query) (*Served, error) {
	served := &Served{}
	token := ""
	emptyPages := 0
	for {
		page, err := c.page(ctx, q, token, len(served.Rows))
		if err != nil {
			return nil, err
		}
		if err := served.add(page); err != nil {
			return nil, err
		}
		if len(page.Rows) == 0 {
			emptyPages++
		}
		if q.Limit > 0 && len(served.Rows) >= q.Limit {
			served.Rows = served.Rows[:q.Limit]
			return served, nil
		}
		isStuck := page.Continue == token || emptyPages == maxEmptyPages
		if page.Continue == "" || isStuck {
			return served, nil
		}
		token = page.Continue
	}
}

func (c *Client) page(ctx context.Context, q Query, token string, have int) (*metav1.Table, error) {
	path := collection(q.Resource, q.Version, q.Namespace)
	req := c.discovery.RESTClient().Get().SetHeader("Accept", acceptTable).Param("includeObject", string(q.Include))
	if q.Resource.Virtual() {
		// A list makes the server probe fixed local ports for the scheduler and the controller manager.
		path = append(path, "etcd-0")
	} else if q.Limit > 0 {
		// With no limit one request reads all: etcd counts the remaining keys for each page, which would be quadratic.
		req.Param("limit", strconv.Itoa(min(pageSize, q.Limit-have)))
	}
	if token != "" {
		req.Param("continue", token)
	}
	body, err := rawResult(req.AbsPath(path...).Do(ctx))
	if err != nil {
		return nil, err
	}
	return decodeTable(body)
}

func decodeTable(body []byte) (*metav1.Table, error) {
	var table metav1.Table
	if json.Unmarshal(body, &table) != nil || table.Kind != "Table" {
		return nil, ErrNoTable
	}
	return &table, nil
}

func (s *Served) add(page *metav1.Table) error {
	if s.Columns == nil {
		for _, c := range page.ColumnDefinitions {
			s.Columns = append(s.Columns, tables.ColumnOf(c))
		}
	}
	for _, served := range page.Rows {
		row := Row{Cells: tables.Texts(served.Cells), Object: &unstructured.Unstructured{}}
		if raw := served.Object.Raw; raw != nil && json.Unmarshal(raw, &row.Object.Object) != nil {
			return ErrNoTable
		}
		s.Rows = append(s.Rows, row)
	}
	return nil
}
