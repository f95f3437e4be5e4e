/** Upper bounds, in seconds. */
const BUCKETS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, Number.POSITIVE_INFINITY];

const TOTAL = "casebook_requests_total";
const DURATION = "casebook_request_duration_seconds";

interface RouteCounts {
  byStatus: Map<number, number>;
  /** The requests that took longer than the bound before, and no longer than this one. */
  byBucket: number[];
  seconds: number;
}

function totalLines(route: string, { byStatus }: RouteCounts): string[] {
  return [...byStatus].map(([status, count]) => `${TOTAL}{route=${route},status="${status}"} ${count}`);
}

function durationLines(route: string, { byBucket, seconds }: RouteCounts): string[] {
  let count = 0;
  const buckets = BUCKETS.map((bound, at) => {
    count += byBucket[at] ?? 0;
    return `${DURATION}_bucket{le="${Number.isFinite(bound) ? bound : "+Inf"}",route=${route}} ${count}`;
  });
  return [...buckets, `${DURATION}_sum{route=${route}} ${seconds}`, `${DURATION}_count{route=${route}} ${count}`];
}

/**
 * The two metrics that every request adds to. prom-client turns labels and bounds into text at each observation,
 * which took a twelfth of a cached read.
 */
export class RequestCounts {
  private readonly routes = new Map<string, RouteCounts>();

  /** `route` is a pattern of the router, never a path, so the labels are a fixed set. */
  add(route: string, status: number, seconds: number): void {
    let counts = this.routes.get(route);
    if (!counts) {
      counts = { byStatus: new Map(), byBucket: BUCKETS.map(() => 0), seconds: 0 };
      this.routes.set(route, counts);
    }
    const bucket = BUCKETS.findIndex((bound) => seconds <= bound);
    counts.byStatus.set(status, (counts.byStatus.get(status) ?? 0) + 1);
    counts.byBucket[bucket] = (counts.byBucket[bucket] ?? 0) + 1;
    counts.seconds += seconds;
  }

  /** In Prometheus's text format, which quotes a label as JSON does. */
  text(): string {
    const ofEachRoute = (lines: typeof totalLines): string[] =>
      [...this.routes].flatMap(([route, counts]) => lines(JSON.stringify(route), counts));
    return [
      `# HELP ${TOTAL} Requests answered.`,
      `# TYPE ${TOTAL} counter`,
      ...ofEachRoute(totalLines),
      `# HELP ${DURATION} Time to answer.`,
      `# TYPE ${DURATION} histogram`,
      ...ofEachRoute(durationLines),
      "",
    ].join("\n");
  }
}
