package dev.quern.bench.data;

import static dev.quern.bench.data.Draws.below;
import static dev.quern.bench.data.Draws.pick;
import static dev.quern.bench.data.RowSource.Column.integer;
import static dev.quern.bench.data.RowSource.Column.number;
import static dev.quern.bench.data.RowSource.Column.text;

import dev.quern.bench.data.RowSource.Column;
import dev.quern.demo.Scale;
import dev.quern.table.TableSource;
import dev.quern.type.DataType;
import dev.quern.type.Value;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** A retailer's star over five years. At scale 1 it has 100,000 sales, in order of time, and some products and customers are far commoner than others. */
public final class Shop {
    static final LocalDate FIRST_DAY = LocalDate.of(2020, 1, 1);
    static final int STORES = 50;
    static final List<String> REGIONS = List.of("North", "South", "East", "West", "Central");
    static final List<String> CHANNELS = List.of("store", "web", "app", "phone");
    static final List<String> SEGMENTS = List.of("Consumer", "Corporate", "Education", "Government", "Small business");
    static final List<String> COUNTRIES =
            List.of("US", "GB", "DE", "FR", "JP", "BR", "IN", "CA", "AU", "MX", "ES", "SE");
    static final List<String> CATEGORIES = List.of(
            "Audio", "Books", "Clothing", "Furniture", "Garden", "Grocery", "Kitchen", "Office", "Sports", "Toys");

    private static final int DAYS = 1_827;
    private static final int PRODUCTS = 1_000;
    private static final int CUSTOMERS = 5_000;
    private static final int PROMOTIONS = 30;
    private static final long DAY_SECONDS = 86_400;
    private static final DataType MONEY = DataType.decimal(12, 2);

    private Shop() {}

    public static Map<String, TableSource> tables(Scale scale) {
        Map<String, TableSource> tables = new LinkedHashMap<>();
        tables.put("sales", sales((int) Math.ceil(100_000 * scale.factor())));
        tables.put(
                "products",
                RowSource.numbered(
                        PRODUCTS,
                        List.of(
                                integer("product_id", id -> id),
                                text(
                                        "product",
                                        id -> pick(List.of("Basic", "Classic", "Deluxe", "Mini", "Pro"), "line", id)
                                                + " item " + id),
                                text("brand", id -> "Brand " + below(40, "brand", id)),
                                text("category", id -> pick(CATEGORIES, "category", id)),
                                number("list_price", MONEY, Shop::listPrice))));
        tables.put(
                "stores",
                RowSource.numbered(
                        STORES,
                        List.of(
                                integer("store_id", id -> id),
                                text("store", id -> "Store " + id),
                                text("city", id -> "City " + id % 20),
                                text("region", id -> REGIONS.get(id % REGIONS.size())),
                                number(
                                        "opened_on",
                                        DataType.DATE,
                                        id -> FIRST_DAY.toEpochDay() - below(5_000, "opened", id)),
                                integer("area", id -> 200 + below(3_000, "area", id)))));
        tables.put(
                "customers",
                RowSource.numbered(
                        CUSTOMERS,
                        List.of(
                                integer("customer_id", id -> id),
                                text("customer", id -> "Customer " + id),
                                text("email", id -> "user" + id + "@mail" + below(8, "domain", id) + ".example"),
                                text("segment", id -> pick(SEGMENTS, "segment", id)),
                                text("country", id -> COUNTRIES.get(skewed(COUNTRIES.size(), "country", id))),
                                number(
                                        "joined_on",
                                        DataType.DATE,
                                        id -> FIRST_DAY.toEpochDay() - below(1_000, "joined", id)),
                                sometimesNull(10, integer("age", id -> 18 + below(60, "age", id))))));
        tables.put(
                "calendar",
                RowSource.numbered(
                        DAYS,
                        List.of(
                                number("day_date", DataType.DATE, id -> day(id).toEpochDay()),
                                integer("year_number", id -> day(id).getYear()),
                                integer("quarter_number", id -> (day(id).getMonthValue() + 2) / 3),
                                integer("month_number", id -> day(id).getMonthValue()),
                                text("weekday", id -> day(id).getDayOfWeek().name()),
                                number(
                                        "is_weekend",
                                        DataType.BOOLEAN,
                                        id -> day(id).getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0 ? 1 : 0))));
        tables.put(
                "promotions",
                RowSource.numbered(
                        PROMOTIONS,
                        List.of(
                                integer("promo_id", id -> id),
                                text("promo", id -> "Promotion " + id),
                                text("medium", id -> pick(List.of("email", "search", "social", "print"), "medium", id)),
                                number("budget", MONEY, id -> 100_000L * (1 + below(50, "budget", id))))));
        tables.put(
                "targets",
                RowSource.numbered(
                        60 * REGIONS.size(),
                        List.of(
                                text("region", id -> REGIONS.get(id % REGIONS.size())),
                                number(
                                        "target_month",
                                        DataType.DATE,
                                        id -> FIRST_DAY
                                                .plusMonths((id - 1) / REGIONS.size())
                                                .toEpochDay()),
                                number("target", MONEY, id -> 100_000L * (100 + below(60, "target", id))))));
        return tables;
    }

    private static TableSource sales(int count) {
        // Three lines make an order, which has one time, store, customer and channel.
        IntUnaryOperator order = id -> (id + 2) / 3;
        IntToLongFunction second = id -> FIRST_DAY.toEpochDay() * DAY_SECONDS
                + (order.applyAsInt(id) - 1) * (DAYS * DAY_SECONDS) / order.applyAsInt(count);
        IntUnaryOperator product = id -> 1 + skewed(PRODUCTS, "product", id);
        IntUnaryOperator quantity = id -> 1 + skewed(10, "quantity", id);
        IntUnaryOperator percentOff = id -> 5 * skewed(7, "discount", id);
        IntToLongFunction gross = id -> listPrice(product.applyAsInt(id)) * quantity.applyAsInt(id);
        return RowSource.numbered(
                count,
                List.of(
                        number("sale_id", DataType.BIGINT, id -> id),
                        number("order_id", DataType.BIGINT, order::applyAsInt),
                        number("sold_on", DataType.DATE, id -> second.applyAsLong(id) / DAY_SECONDS),
                        number("sold_at", DataType.TIMESTAMP, id -> second.applyAsLong(id) * 1_000_000),
                        integer("product_id", product),
                        integer("store_id", id -> 1 + below(STORES, "store", order.applyAsInt(id))),
                        integer("customer_id", id -> 1 + skewed(CUSTOMERS, "customer", order.applyAsInt(id))),
                        sometimesNull(70, integer("promo_id", id -> 1 + below(PROMOTIONS, "promo", id))),
                        text("channel", id -> CHANNELS.get(skewed(CHANNELS.size(), "channel", order.applyAsInt(id)))),
                        text(
                                "payment",
                                id -> pick(
                                        List.of("card", "cash", "invoice", "voucher", "wallet"),
                                        "payment",
                                        order.applyAsInt(id))),
                        text(
                                "status",
                                id -> List.of("delivered", "shipped", "returned", "cancelled")
                                        .get(skewed(4, "status", id))),
                        integer("quantity", quantity),
                        number("discount", DataType.decimal(4, 2), percentOff::applyAsInt),
                        number("amount", MONEY, id -> gross.applyAsLong(id) * (100 - percentOff.applyAsInt(id)) / 100),
                        number("cost", MONEY, id -> gross.applyAsLong(id) * (40 + below(45, "cost", id)) / 100),
                        sometimesNull(15, integer("ship_days", id -> skewed(15, "shipping", id))),
                        sometimesNull(
                                60,
                                new Column<>(
                                        "rating", DataType.DOUBLE, id -> Value.of(5 - skewed(9, "stars", id) / 2.0)))));
    }

    private static long listPrice(int product) {
        return 199 + 100L * skewed(400, "price", product);
    }

    private static LocalDate day(int id) {
        return FIRST_DAY.plusDays(id - 1L);
    }

    private static Column<Integer> sometimesNull(int percent, Column<Integer> column) {
        return new Column<>(
                column.name(),
                column.type(),
                id -> below(100, "no " + column.name(), id) < percent
                        ? Value.NULL
                        : column.value().apply(id));
    }

    /** Low numbers are the likeliest. */
    private static int skewed(int bound, String name, int id) {
        double uniform = Draws.uniform(name, id);
        return (int) (bound * uniform * uniform);
    }
}
