// Holds a Deployment until each of its pods has been ready for `seconds`, and lists what is not ready
// in the message. It uses the whole of wit/plugin.wit: settings, related objects, a recheck, a formatter.
//
// Each WIT interface is an exported object. A `result` is a return value or a thrown string, a variant
// is `{ tag, val }`, an absent option is null, and a u64 is a BigInt.

const POD = { group: "", kind: "Pod" };
const MAX_SECONDS = 86400;

let warmUpSeconds;

export const setup = {
  describe: () =>
    JSON.stringify({
      name: "warm-up",
      version: "1.0.0",
      description: "Holds a Deployment until its pods have been ready for a while",
      reads: [{ ...POD, plural: "pods" }],
    }),

  configure(settingsJson) {
    const { seconds = 30, ...others } = JSON.parse(settingsJson);
    const [unknown] = Object.keys(others);
    if (unknown !== undefined) {
      throw `unknown key \`${unknown}\`, expected \`seconds\``;
    }
    if (typeof seconds !== "number" || seconds < 0 || seconds > MAX_SECONDS) {
      throw `seconds: expected a number from 0 to ${MAX_SECONDS}; found ${JSON.stringify(seconds)}`;
    }
    warmUpSeconds = seconds;
  },
};

export const rules = {
  kinds: () => [{ group: "apps", kind: "Deployment" }],

  evaluate(objectJson, context) {
    const { spec } = JSON.parse(objectJson);
    if (spec?.replicas === 0) {
      return { tag: "abstain" };
    }
    // The rule asks one question, so any answer is the answer to it.
    const answer = context.related[0]?.objectsJson;
    if (answer === undefined) {
      return { tag: "needs", val: [{ target: POD, name: null, labels: selectorText(spec?.selector) }] };
    }
    if (answer.tag === "err") {
      throw `cannot list pods: ${answer.val}`;
    }
    const pods = answer.val.map((json) => JSON.parse(json)).filter(isMeantToRun);
    const readySince = pods.map(readySinceMs);
    if (pods.length === 0 || readySince.some(Number.isNaN)) {
      return decided("pending", "waiting for its pods to be ready");
    }
    const leftMs = Math.ceil(Math.max(...readySince) + warmUpSeconds * 1000 - Number(context.nowMs));
    return leftMs > 0
      ? decided("pending", `warming up for ${warmUpSeconds} s`, Math.min(leftMs, MAX_SECONDS * 1000))
      : decided("ready", `every pod has been ready for ${warmUpSeconds} s`);
  },
};

export const formatter = {
  format(reportJson) {
    const { summary, items } = JSON.parse(reportJson);
    const unready = items.filter((item) => item.state !== "ready");
    return [summary, ...unready.map((item) => `- ${item.kind} ${item.name}: ${item.reason}`)].join("\n");
  },
};

function decided(state, reason, recheckMs = null) {
  return { tag: "decided", val: { state, reason, recheckMs, extraJson: "" } };
}

function selectorText({ matchLabels = {}, matchExpressions = [] } = {}) {
  const terms = Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`);
  for (const { key, operator, values } of matchExpressions) {
    const presence = { Exists: key, DoesNotExist: `!${key}` }[operator];
    terms.push(presence ?? `${key} ${operator.toLowerCase()} (${values.join(",")})`);
  }
  if (terms.length === 0) {
    throw "the Deployment has no spec.selector";
  }
  return terms.join(",");
}

// Evicted pods stay in the list long after they have been replaced.
function isMeantToRun(pod) {
  return !pod.metadata.deletionTimestamp && !["Failed", "Succeeded"].includes(pod.status?.phase);
}

// NaN for a pod that is not ready.
function readySinceMs(pod) {
  const ready = pod.status?.conditions?.find(({ type, status }) => type === "Ready" && status === "True");
  return Date.parse(ready?.lastTransitionTime);
}
