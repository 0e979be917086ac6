// The smallest settings that need the builds with Burn's autodiff.

export const DROPOUT = `data = blobs(per_class=6)
cv = KFold(2, shuffle=True, random_state=0)
model = nn.Sequential(nn.Linear(2, 4), nn.ReLU(), nn.Dropout(0.2), nn.Linear(4, 3))
epochs = 2
scoring = "log_loss"
`;

export const DROPOUT_ON_GPU = `${DROPOUT}device = "gpu"\n`;
