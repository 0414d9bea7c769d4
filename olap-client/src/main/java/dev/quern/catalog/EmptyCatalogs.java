package dev.quern.catalog;

import java.util.List;
import java.util.stream.Stream;

/** The tables of {@code pg_catalog} for kinds of object that Quern has none of. Clients join them all the same. */
final class EmptyCatalogs {
    private EmptyCatalogs() {}

    static List<PgTable<?>> all() {
        return List.of(
                empty("pg_attrdef", 2604, "oid oid, adrelid oid, adnum int2, adbin text"),
                empty("pg_auth_members", 1261, "roleid oid, member oid, grantor oid, admin_option bool"),
                empty("pg_db_role_setting", 2964, "setdatabase oid, setrole oid, setconfig text[]"),
                empty("pg_default_acl", 826, """
                        oid oid, defaclrole oid, defaclnamespace oid, defaclobjtype char, defaclacl text[]"""),
                empty("pg_depend", 2608, """
                        classid oid, objid oid, objsubid int4, refclassid oid, refobjid oid, refobjsubid int4,
                        deptype char"""),
                empty("pg_enum", 3501, "oid oid, enumtypid oid, enumsortorder float4, enumlabel name"),
                empty("pg_event_trigger", 3466, """
                        oid oid, evtname name, evtevent name, evtowner oid, evtfoid oid, evtenabled char,
                        evttags text[]"""),
                empty("pg_extension", 3079, """
                        oid oid, extname name, extowner oid, extnamespace oid, extrelocatable bool, extversion text,
                        extconfig oid[], extcondition text[]"""),
                empty("pg_foreign_server", 1417, """
                        oid oid, srvname name, srvowner oid, srvfdw oid, srvtype text, srvversion text, srvacl text[],
                        srvoptions text[]"""),
                empty("pg_foreign_table", 3118, "ftrelid oid, ftserver oid, ftoptions text[]"),
                empty("pg_inherits", 2611, "inhrelid oid, inhparent oid, inhseqno int4, inhdetachpending bool"),
                empty("pg_matviews", 12_038, """
                        schemaname name, matviewname name, matviewowner name, tablespace name, hasindexes bool,
                        ispopulated bool, definition text"""),
                empty("pg_opclass", 2616, """
                        oid oid, opcmethod oid, opcname name, opcnamespace oid, opcowner oid, opcfamily oid,
                        opcintype oid, opcdefault bool, opckeytype oid"""),
                empty("pg_partitioned_table", 3350, """
                        partrelid oid, partstrat char, partnatts int2, partdefid oid, partattrs int2vector,
                        partclass oidvector, partcollation oidvector, partexprs text"""),
                empty("pg_policy", 3256, """
                        oid oid, polname name, polrelid oid, polcmd char, polpermissive bool, polroles oid[],
                        polqual text, polwithcheck text"""),
                empty("pg_publication", 6104, """
                        oid oid, pubname name, pubowner oid, puballtables bool, pubinsert bool, pubupdate bool,
                        pubdelete bool, pubtruncate bool, pubviaroot bool"""),
                empty("pg_publication_namespace", 6237, "oid oid, pnpubid oid, pnnspid oid"),
                empty("pg_publication_rel", 6106, """
                        oid oid, prpubid oid, prrelid oid, prqual text, prattrs int2vector"""),
                empty("pg_range", 3541, """
                        rngtypid oid, rngsubtype oid, rngmultitypid oid, rngcollation oid, rngsubopc oid,
                        rngcanonical regproc, rngsubdiff regproc"""),
                empty("pg_rewrite", 2618, """
                        oid oid, rulename name, ev_class oid, ev_type char, ev_enabled char, is_instead bool,
                        ev_qual text, ev_action text"""),
                empty("pg_sequence", 2224, """
                        seqrelid oid, seqtypid oid, seqstart int8, seqincrement int8, seqmax int8, seqmin int8,
                        seqcache int8, seqcycle bool"""),
                empty("pg_sequences", 12_048, """
                        schemaname name, sequencename name, sequenceowner name, data_type regtype, start_value int8,
                        min_value int8, max_value int8, increment_by int8, cycle bool, cache_size int8,
                        last_value int8"""),
                empty("pg_shdescription", 2396, "objoid oid, classoid oid, description text"),
                empty("pg_statistic_ext", 3381, """
                        oid oid, stxrelid oid, stxname name, stxnamespace oid, stxowner oid, stxstattarget int4,
                        stxkeys int2vector, stxkind char[], stxexprs text"""),
                empty("pg_trigger", 2620, """
                        oid oid, tgrelid oid, tgparentid oid, tgname name, tgfoid oid, tgtype int2, tgenabled char,
                        tgisinternal bool, tgconstrrelid oid, tgconstrindid oid, tgconstraint oid, tgdeferrable bool,
                        tginitdeferred bool, tgnargs int2, tgattr int2vector, tgargs bytea, tgqual text,
                        tgoldtable name, tgnewtable name"""));
    }

    private static PgTable<?> empty(String name, long oid, String columns) {
        return PgTable.of(name, oid, inventory -> Stream.empty(), columns);
    }
}
