export const SIGNATURE = "quayd: cannot bind socket /run/quay/ingest.sock: lease is held by another supervisor";

const steps = [
  "Find the holder:\n\n```sh\nquayctl leases --json\n```",
  "Release it with `quayctl release`, then restart.",
];

/** A record with every section filled, and more solutions than fit one page. */
export const FULL = {
  id: "quay-lease",
  kind: "problem",
  title: "quayd will not start while a Lease<Socket> is held",
  product: "Quay",
  warnings: ["Releasing a lease drops the holder's queue."],
  provenance: { attribution: "Quay field notes, CC BY 4.0", disclosure: "An invented example.", origin: "example" },
  sources: [
    {
      source_kind: "primary_documentation",
      title: "Leases",
      url: "https://example.com/leases",
      reviewed_at: "2020-01-02",
    },
  ],
  relations: [{ type: "confused_with", id: "bare", check: "That one names no `.sock` file." }],
  data: {
    editorial_review_date: "2020-01-02",
    versions: [{ product: "Quay", from: "3.1.0", through: "3.4.2", fixed_in: "4.0.0" }],
    pack: {
      observed_symptom: ["The daemon exits a second after it starts."],
      exact_signature: [SIGNATURE],
      operator_goal: ["Restart the daemon after an upgrade."],
      affected_environments: ["Linux hosts with two supervisors."],
      current_understanding: ["A lease outlives its holder by **ten minutes**. See https://example.com/leases."],
      distinct_cause_hypotheses: ["An old supervisor still runs.", "A crash left the lease behind."],
      distinguishing_checks: ["`quayctl leases` names a live process only in the first case."],
      known_limitations: ["Not tried on a cluster."],
      known_obsolete_approaches: ["The `--steal` flag, which 3.0 removed."],
      known_negative_results: [
        "Delete the socket file. Result: The same error. Why it misleads: The lease is kept elsewhere.",
      ],
      what_remains_unknown: ["Why a clean stop sometimes keeps the lease."],
    },
  },
  children: [
    {
      id: "quay-release",
      title: "Release the lease",
      data: { pack: { steps, applicability: ["The holder is gone."] } },
    },
    ...Array.from({ length: 21 }, (_, n) => ({
      id: `quay-wait-${n + 1}`,
      title: `Wait ${n + 1} minutes`,
      body: "## Why\n\nLeases expire.",
    })),
  ],
};

export const RECORDS = [
  { id: "bare", kind: "problem", title: "A record with only a title" },
  {
    id: "long",
    kind: "problem",
    title: `Unbroken ${"x".repeat(200)}`,
    data: {
      symptom_signature: { literal_error_text: `${"y".repeat(3000)}\n${"    at frame (stack.js:1:1)\n".repeat(100)}` },
    },
  },
  ...Array.from({ length: 25 }, (_, n) => ({
    id: `mooring-${n}`,
    kind: "problem",
    title: `Mooring fault ${n}`,
    product: "Harbour",
  })),
  FULL,
];
