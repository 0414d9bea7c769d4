package dev.quern.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.quern.type.DataType;
import dev.quern.type.Field;
import dev.quern.type.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanCodecTest {
    @Test
    void aPlanComesBackEqual() {
        Expr.Column name = new Expr.Column(0, DataType.VARCHAR);
        Expr filter = new Expr.Or(List.of(
                new Expr.In(name, List.of(Value.of("größe"), Value.NULL)),
                new Expr.Compare(
                        Expr.Compare.Operator.LESS,
                        new Expr.Literal(Value.of(Double.NaN), DataType.DOUBLE),
                        new Expr.Cast(
                                new Expr.Literal(new Value.OfInt128(-1, 7), DataType.decimal(30, 2)),
                                DataType.DOUBLE))));
        Input scan = new Input.Scan(
                0,
                "public.t",
                Long.MAX_VALUE,
                List.of(new Field(3, "name", DataType.VARCHAR, true)),
                List.of(filter),
                List.of(new Input.JoinFilter(0, 1, 2, null, false, null)),
                List.of(),
                List.of(0));
        Step sort = new Step.Sort(List.of(new SortKey(0, true, false)), 10, List.of(DataType.VARCHAR));
        JobPlan plan = new JobPlan(
                List.of(new Stage(0, scan, List.of(sort), new Output.Gather())),
                0,
                new QueryContext("Europe/Oslo", 123, 0),
                new ExecutionOptions(2, 4096, true, true, false, true, false, Long.MAX_VALUE, ""));

        assertThat(PlanCodec.decode(PlanCodec.encode(plan), JobPlan.class)).isEqualTo(plan);
    }
}
