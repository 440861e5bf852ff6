# Applied by `dsh plugin add`. For `dsh --patch`, name src/index.js by its absolute path instead.
- insert:
    - id: skillopt
      name: dsh-skillopt
