//! A report's tables.

use super::{Arm, Cell, Planner, Report, paper};
use crate::planning::Method;
use crate::study::statistics::{Test, mean, standard_deviation};
use crate::study::table::{Table, Value};

pub(super) fn table(name: &str, title: &str, columns: &[&str], rows: Vec<Vec<Value>>) -> Table {
    let columns = columns.iter().map(|&column| column.to_owned()).collect();
    Table { name: format!("olive-{name}"), title: title.to_owned(), columns, rows, decimals: 3 }
}

impl Report {
    /// Table 1 with its tests, and Table 2 with the differences between planners, as far as they were computed.
    pub fn main_tables(&self) -> Vec<Table> {
        let tables = [self.table_1(), self.tests(), self.table_2(), self.leads(), self.savings()];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }

    /// [`Self::main_tables`], and then every cell of Table 2 in full and part by part.
    pub fn tables(&self) -> Vec<Table> {
        let details = [self.details(), self.by_part()].into_iter().filter(|table| !table.rows.is_empty());
        self.main_tables().into_iter().chain(details).collect()
    }

    fn table_1(&self) -> Table {
        let mut rows = Vec::new();
        for theirs in paper::TABLE_1 {
            let Some(contrast) = self.contrast(theirs.views) else { continue };
            for (level, cell) in [contrast.low, contrast.high].into_iter().enumerate() {
                let mut row = vec![Value::Count(theirs.views), label(cell), Value::Number(mean(&cell.goodness))];
                row.push(Value::Interval(cell.map()));
                row.extend([cell.deviation(), theirs.goodness[level], theirs.map[level]].map(Value::Number));
                rows.push(row);
            }
        }
        let columns = ["Views", "Group", "Goodness", "mAP", "Deviation", "Paper's goodness", "Paper's mAP"];
        table("table-1", "Table 1: detection after views of low and of high goodness (s1)", &columns, rows)
    }

    fn tests(&self) -> Table {
        let both = |test: Option<Test>| [test.map(|test| test.statistic).into(), test.map(|test| test.p).into()];
        let row = |theirs: &paper::Hypothesis| {
            let contrast = self.contrast(theirs.views)?;
            let lead = [Value::Count(theirs.views), Value::Interval(contrast.high.lead_over(contrast.low))];
            Some(
                [lead, both(contrast.t_test()), both(contrast.correlation()), [theirs.t, theirs.r].map(Value::Number)]
                    .concat(),
            )
        };
        let columns = ["Views", "High − low", "Paired t", "p of t", "Pearson's r", "p of r", "Paper's t", "Paper's r"];
        let rows = paper::TABLE_1.iter().filter_map(row).collect();
        table("table-1-tests", "Tests of Table 1, over the parts", &columns, rows)
    }

    /// A table with a column for each K.
    fn by_budget(&self, name: &str, title: &str, heading: &str, rows: Vec<Vec<Value>>) -> Table {
        let mut table = table(name, title, &[heading], rows);
        table.columns.extend(self.settings.budgets.iter().map(|budget| format!("K = {budget}")));
        table
    }

    fn budget_row(&self, heading: String, value: impl Fn(usize) -> Option<Value>) -> Vec<Value> {
        let values = self.settings.budgets.iter().map(|&views| value(views).unwrap_or(Value::Empty));
        [Value::Text(heading)].into_iter().chain(values).collect()
    }

    fn planners(&self) -> impl Iterator<Item = Planner> {
        self.rows().map(|row| row[0].arm.planner)
    }

    fn table_2(&self) -> Table {
        let rows = |planner: Planner| {
            let published = |views| paper::map(Arm { planner, views }).map(Value::Number);
            let ours =
                self.budget_row(planner.label(), |views| Some(Value::Interval(self.cell(planner, views)?.map())));
            let theirs = self.budget_row(format!("{}, paper", planner.label()), published);
            [ours]
                .into_iter()
                .chain(self.settings.budgets.iter().any(|&views| published(views).is_some()).then_some(theirs))
        };
        let title = "Table 2: mAP at IoU 0.5 on rendered views with our detector, and 95% intervals over the parts";
        self.by_budget("table-2", title, "Planner", self.planners().flat_map(rows).collect())
    }

    fn leads(&self) -> Table {
        let is_compared = |pair: &(Planner, Planner)| match *pair {
            (Planner::Method(Method::Olive, _), Planner::Method(rival, _)) => {
                matches!(rival, Method::Random | Method::RandomGrid)
            }
            (Planner::Method(Method::Coverage, _), Planner::Method(rival, _)) => {
                matches!(rival, Method::Random | Method::Olive)
            }
            (planner, rival) => planner == Planner::Own && rival != Planner::Own,
        };
        let row = |(planner, rival): (Planner, Planner)| {
            let lead = |views| Some(Value::Interval(self.cell(planner, views)?.lead_over(self.cell(rival, views)?)));
            self.budget_row(format!("{} − {}", planner.label(), rival.label()), lead)
        };
        let pairs = self.planners().flat_map(|planner| self.planners().map(move |rival| (planner, rival)));
        let title = "Differences in mAP, and 95% intervals paired by part";
        self.by_budget("differences", title, "Planners", pairs.filter(is_compared).map(row).collect())
    }

    /// Whether fewer chosen views do as well as the most random ones.
    fn savings(&self) -> Table {
        let most = self.settings.budgets.last().copied().unwrap_or_default();
        let random = self.cell(Planner::Method(Method::Random, None), most).filter(|_| self.settings.budgets.len() > 1);
        let row = |planner: Planner| {
            let random = random.filter(|random| random.arm.planner != planner)?;
            Some(self.budget_row(planner.label(), |views| {
                Some(Value::Interval(self.cell(planner, views)?.lead_over(random)))
            }))
        };
        let title = format!("mAP less that of {most} views drawn at random by area, and 95% intervals paired by part");
        self.by_budget("savings", &title, "Planner", self.planners().filter_map(row).collect())
    }

    fn details(&self) -> Table {
        let row = |cell: &Cell| {
            let over_runs = (cell.maps.len() > 1).then(|| standard_deviation(&cell.maps));
            let numbers =
                [Some(cell.deviation()), over_runs, Some(cell.captures), Some(cell.travel), paper::map(cell.arm)];
            let start = [label(cell), Value::Count(cell.arm.views), Value::Interval(cell.map())];
            start.into_iter().chain(numbers.map(Value::from)).collect()
        };
        let columns = [
            "Planner",
            "K",
            "mAP",
            "Deviation over parts",
            "Deviation over runs",
            "Captures",
            "Travel (°)",
            "Paper's mAP",
        ];
        table(
            "table-2-details",
            "Table 2 in full, with each part's mean cost",
            &columns,
            self.rows().flatten().map(row).collect(),
        )
    }

    fn by_part(&self) -> Table {
        let row = |cell: &Cell| {
            let precisions = cell.precisions.iter().map(|&precision| Value::Number(precision));
            [label(cell), Value::Count(cell.arm.views)].into_iter().chain(precisions).collect()
        };
        let columns: Vec<&str> = ["Planner", "K"].into_iter().chain(self.parts.iter().map(String::as_str)).collect();
        table("parts", "AP of each part, as a mean over the runs", &columns, self.cells.iter().map(row).collect())
    }
}

pub(super) fn label(cell: &Cell) -> Value {
    Value::Text(cell.arm.planner.label())
}
