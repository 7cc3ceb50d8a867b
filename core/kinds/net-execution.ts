/** What every field for an ability's Net Execution Policy has in common. */
export const NET_EXECUTION = {
  type: 'choice',
  options: {
    LocalPredicted: 'Local Predicted',
    LocalOnly: 'Local Only',
    ServerInitiated: 'Server Initiated',
    ServerOnly: 'Server Only',
  },
} as const;
