# With no model, Run only lists the rows of each fold.
data = range(30)
cv = KFold(n_splits=5)
