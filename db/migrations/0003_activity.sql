CREATE TABLE "announced_refutations" (
	"solution_id" text PRIMARY KEY NOT NULL
);
--> statement-breakpoint
CREATE TABLE "lookup_counts" (
	"day" text NOT NULL,
	"verdict" text NOT NULL,
	"count" bigint NOT NULL,
	CONSTRAINT "lookup_counts_day_verdict_pk" PRIMARY KEY("day","verdict")
);
--> statement-breakpoint
CREATE TABLE "match_counts" (
	"day" text NOT NULL,
	"problem_id" text NOT NULL,
	"count" bigint NOT NULL,
	CONSTRAINT "match_counts_day_problem_id_pk" PRIMARY KEY("day","problem_id")
);
--> statement-breakpoint
CREATE TABLE "misses" (
	"id" text PRIMARY KEY NOT NULL,
	"signature" text NOT NULL,
	"count" bigint NOT NULL,
	"first_seen" text NOT NULL,
	"last_seen" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "webhook_events" (
	"id" text PRIMARY KEY NOT NULL,
	"type" text NOT NULL,
	"created_at" text NOT NULL,
	"data" json NOT NULL,
	"quote" text,
	"attempts" integer DEFAULT 0 NOT NULL,
	"due_at" text NOT NULL
);
--> statement-breakpoint
CREATE INDEX "webhook_events_by_time" ON "webhook_events" USING btree ("due_at");