CREATE TABLE "search_terms" (
	"term" text collate "C" PRIMARY KEY NOT NULL,
	"documents" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "solution_texts" (
	"problem_id" text NOT NULL,
	"solution_id" text NOT NULL,
	"text" text NOT NULL,
	"terms" text NOT NULL,
	CONSTRAINT "solution_texts_problem_id_solution_id_pk" PRIMARY KEY("problem_id","solution_id")
);
--> statement-breakpoint
ALTER TABLE "signature_keys" ADD COLUMN "size" smallint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "signature_keys" DROP CONSTRAINT "signature_keys_key_signature_id_pk";--> statement-breakpoint
ALTER TABLE "signature_keys" ADD CONSTRAINT "signature_keys_key_size_signature_id_pk" PRIMARY KEY("key","size","signature_id");--> statement-breakpoint
ALTER TABLE "search_documents" ADD COLUMN "counted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "signatures" ADD COLUMN "text_key" bigint;--> statement-breakpoint
ALTER TABLE "signatures" ADD COLUMN "words_key" bigint;--> statement-breakpoint
ALTER TABLE "signatures" ADD COLUMN "merit" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "signatures" ADD COLUMN "position" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX "records_listed" ON "records" USING btree ("position") WHERE "records"."kind" = 'problem' and "records"."status" <> 'withdrawn' and "records"."merged_into" is null;--> statement-breakpoint
CREATE INDEX "records_in_sitemap" ON "records" USING btree ("position") WHERE "records"."passes_gate" and "records"."status" <> 'withdrawn' and "records"."merged_into" is null;--> statement-breakpoint
CREATE INDEX "signatures_by_text" ON "signatures" USING btree ("text_key","merit" DESC NULLS FIRST,"position");--> statement-breakpoint
CREATE INDEX "signatures_by_words" ON "signatures" USING btree ("words_key","merit" DESC NULLS FIRST,"position");--> statement-breakpoint
ALTER TABLE "records" RENAME COLUMN "product_slug" TO "product_key";--> statement-breakpoint
ALTER TABLE "product_counts" RENAME COLUMN "slug" TO "key";--> statement-breakpoint
-- Room in each page lets a count change without a new index entry.
ALTER TABLE search_terms SET (fillfactor = 60);
--> statement-breakpoint
DO $$
BEGIN
  ALTER TABLE solution_texts ALTER text SET COMPRESSION lz4, ALTER terms SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION copy_merit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE signatures SET merit = NEW.merit WHERE problem_id = NEW.id;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER copy_merit AFTER UPDATE OF merit ON records FOR EACH ROW
WHEN (NEW.kind = 'problem' AND NEW.merit <> OLD.merit) EXECUTE FUNCTION copy_merit();
